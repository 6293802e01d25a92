"""PDF with a text layer. The reader finds the lines; pdf_layout decides what each is."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pypdfium2

from forensic_report.intake.readers.extraction import Extraction, Unreadable
from forensic_report.intake.readers.formats.pdf_layout import Line, assemble

MOST_PAGES = 5_000
# PDFium writes U+FFFE for a hyphen at the end of a line, and no line end after it.
_LINE = re.compile(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?")
# It does so for the keyboard's hyphen alone; typesetters also use the true and the soft hyphen.
_OTHER_FINAL_HYPHEN = re.compile(r"(?<=[^\W\d_])[\u2010\u00ad]$")
_NUMBER_FIRST = re.compile(r"[0-9]{1,5}(?:\s+|$)")
_POSSIBLE_NOTE_MARK = re.compile(r"(?<=[a-z.,;:?!”’)])[0-9]{1,3}(?!\w)")
_PAGE_IMAGE_SHARE = 0.4
# Filing stamps go in the margins; an exhibit label or a "received" stamp may go anywhere, but is short.
_MARGIN_SHARE = 0.12
_MOST_STAMPED_WORDS = 50
_SAME_PLACE_POINTS = 3


def read(data: bytes) -> Extraction:
    pages, scanned = [], []
    with pypdfium2.PdfDocument(data) as document:
        if len(document) > MOST_PAGES:
            raise Unreadable(f"it has more than {MOST_PAGES:,} pages", "Export only the pages that the case needs.")
        for number, page in enumerate(document, start=1):
            pages.append(lines := list(_drawn_once(_lines(page))))
            if _is_scan(page, lines):
                scanned.append(number)
    if len(scanned) == len(pages) or not any(pages):
        raise Unreadable("it is a scan, or has no text", "Have it transcribed, check the transcript, and use that.")
    extraction = assemble(pages)
    extraction.scanned_pages = scanned
    return extraction


def _drawn_once(lines: Iterator[Line]) -> Iterator[Line]:
    """False bold, shadows and a repeated text layer draw the same words again in the same place."""
    places: dict[tuple[str, int], list[float]] = defaultdict(list)
    for line in lines:
        words, row = "".join(line.text.split()), round(line.bottom / _SAME_PLACE_POINTS)
        earlier = (left for near in (row - 1, row, row + 1) for left in places.get((words, near), ()))
        if not any(abs(left - line.left) < _SAME_PLACE_POINTS for left in earlier):
            places[words, row].append(line.left)
            yield line


def _is_scan(page: Any, lines: list[Line]) -> bool:
    """A picture with only stamps on it, or with a machine's unchecked reading laid invisibly over it."""
    if not _is_mostly_image(page):
        return False
    margin = _MARGIN_SHARE * page.get_height()
    words = sum(len(line.text.split()) for line in lines if margin < line.bottom < page.get_height() - margin)
    texts = page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
    modes = [pypdfium2.raw.FPDFTextObj_GetTextRenderMode(text.raw) for text in texts]
    return words <= _MOST_STAMPED_WORDS or 2 * modes.count(pypdfium2.raw.FPDF_TEXTRENDERMODE_INVISIBLE) > len(modes)


def _is_mostly_image(page: Any) -> bool:
    bounds = (image.get_bounds() for image in page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return area > _PAGE_IMAGE_SHARE * page.get_width() * page.get_height()


def _lines(page: Any) -> Iterator[Line]:
    layer = page.get_textpage()
    codes = (pypdfium2.raw.FPDFText_GetUnicode(layer.raw, index) for index in range(layer.count_chars()))
    # One character for each of PDFium's indexes, so that a position in the text finds its box.
    text = "".join(map(chr, codes)).replace("\x02", "\ufffe")

    def box(index: int) -> tuple[float, float, float, float]:
        return layer.get_charbox(index, loose=True)

    for match in _LINE.finditer(text):
        content, start = _OTHER_FINAL_HYPHEN.sub("\ufffe", match[0].rstrip()), match.start()
        (left, bottom, _, top), right = box(start), box(start + len(content) - 1)[2]
        number = _NUMBER_FIRST.match(content)
        marks = [
            mark.span()
            for mark in _POSSIBLE_NOTE_MARK.finditer(content)
            if box(start + mark.start())[1] > box(start + mark.start() - 1)[1] + (top - bottom) / 5
        ]
        yield Line(content, left, right, bottom, page.get_width(), number[0] if number else "", marks)
