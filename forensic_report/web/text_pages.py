"""Adding texts, saying whose they are, and correcting what is analysed."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from ruamel.yaml.comments import CommentedMap

from forensic_report.core.errors import InputError
from forensic_report.core.output import write_file
from forensic_report.intake.case.loading import validate_section
from forensic_report.intake.case.sources import Source
from forensic_report.intake.readers.reading import RawFile, extract, files_in, size_limit
from forensic_report.intake.readers.rules import RULES
from forensic_report.web.sources import Entry, entries, entry_at, source_list
from forensic_report.web.workspace import OpenCase, beside_field, folder_name, unused, workspace

pages = Blueprint("texts", __name__, url_prefix="/cases/<name>")
_DETAILS = ("description", "mode", "genre", "since", "until", "date_order", "pages", "layout")
_CHANGES = ("exclude", "keep", "corrections")
# A longer selection is recorded by its first and last words.
_MOST_QUOTED_WORDS, _EDGE_WORDS = 40, 10


def _listing_page(name: str, errors: dict[str, str]) -> tuple[str, int]:
    case = workspace().case(name)
    listed = [entry.read(case) for entry in entries(case)]
    return render_template("workbench/texts.html", case=case, entries=listed, errors=errors), 400 if errors else 200


@pages.get("/")
def listing(name: str) -> ResponseReturnValue:
    return _listing_page(name, {})


@pages.post("/files")
def add_files(name: str) -> ResponseReturnValue:
    case, role = workspace().case(name), request.form["role"]
    writer = " ".join(request.form.get("writer", "").split()) if role == "known" else None
    if role not in ("questioned", "known", "population"):
        abort(400)
    if writer is not None and not 0 < len(writer) <= 80:
        return _listing_page(name, {"writer": "Name the person who wrote these texts."})
    try:
        uploads = [_readable(upload, role) for upload in request.files.getlist("files") if upload.filename]
        if not uploads:
            raise InputError("", "no file was chosen", "Choose one or more.")
        with case.editing(request.form["version"]) as editable:
            folder = case.store.path(f"exhibits/{folder_name(writer or role)}")
            for upload in uploads:
                path = unused(folder, upload.path.stem, upload.path.suffix)
                write_file(path, upload.data)
                source_list(editable, role, writer).append(path.relative_to(case.path.parent).as_posix())
    except InputError as error:
        return _listing_page(name, {"files": str(error).removeprefix(": ")})
    return redirect(url_for(".listing", name=name), 303)


def _readable(upload: Any, role: str) -> RawFile:
    path = Path(
        re.sub(r'[\x00-\x1f<>:"|?*\[\]]', "_", re.split(r"[/\\]", upload.filename)[-1]).lstrip(".~ ")[-120:] or "text"
    )
    data = upload.read(size_limit(path) + 1)
    if len(data) > size_limit(path):
        raise InputError(path, "it is larger than the limit", "Export only the part that the case needs.")
    raw = RawFile(path, data)
    if role != "population" or files_in(raw) is None:
        extract(raw)
    return raw


@pages.post("/texts/<int:place>")
def describe(name: str, place: int) -> ResponseReturnValue:
    case = workspace().case(name)
    entry = entry_at(case, place)
    values: dict[str, Any] = {key: request.form.get(key, "").strip() for key in _DETAILS}
    values["speaker"] = request.form.getlist("speaker")
    try:
        with case.editing(request.form["version"]) as editable:
            if "remove" in request.form:
                entry.remove(editable)
                return redirect(url_for(".listing", name=name), 303)
            own = entry.editable(editable)
            for key, value in values.items():
                if value:
                    own[key] = value
                else:
                    own.pop(key, None)
            validate_section(Source, own, case.path)
    except InputError as error:
        field = error.where.rpartition(", ")[2]
        return _listing_page(name, {f"{place}-{field if field in _DETAILS else 'entry'}": beside_field(error)})
    return redirect(url_for(".listing", name=name, _anchor=f"entry-{place}"), 303)


def _text_page(name: str, place: int, errors: dict[str, str]) -> tuple[str, int]:
    case = workspace().case(name)
    entry = entry_at(case, place)
    exhibit = next((e for e in entry.prepare(case) if e.file == request.args["file"]), None) or abort(404)
    text, excerpt = exhibit.document.text, exhibit.excerpt
    sentences = [(s[0].start, {"text": text[s[0].start : s[-1].end]}) for s in exhibit.document.sentences]
    dropped = [
        (
            excerpt.offset_of(start),
            {"dropped": exhibit.extraction.text[start : min(end, start + 600)], "reason": reason or RULES[rule].reason},
        )
        for start, end, rule, reason in excerpt.exclusions
    ]
    blocks = [block for _, block in sorted(dropped + sentences, key=lambda pair: pair[0])]
    shown = {"case": case, "place": place, "exhibit": exhibit, "blocks": blocks, "errors": errors}
    return render_template("workbench/text.html", **shown), 400 if errors else 200


@pages.get("/texts/<int:place>")
def text(name: str, place: int) -> ResponseReturnValue:
    return _text_page(name, place, {})


@pages.post("/texts/<int:place>/changes")
def change(name: str, place: int) -> ResponseReturnValue:
    case, action = workspace().case(name), request.form["action"]
    words, reason = request.form.get("words", "").split(), " ".join(request.form.get("reason", "").split())
    if not action.startswith("undo") and not words:
        return _text_page(name, place, {"words": "Select words in the text, or type them here."})
    if action == "exclude" and not reason:
        return _text_page(name, place, {"reason": "Give a reason. The report prints it."})
    try:
        with case.editing(request.form["version"]) as editable:
            entry = _alone(case, entry_at(case, place), editable, request.args["file"])
            own = entry.editable(editable)
            _apply(editable, own, action, words, reason)
            replace(entry, data=own).prepare(case)
    except InputError as error:
        return _text_page(name, place, {"words": beside_field(error)})
    return redirect(url_for(".text", name=name, place=place, file=request.args["file"]), 303)


def _alone(case: OpenCase, entry: Entry, editable: Any, file: str) -> Entry:
    """A quotation belongs to one file, so a file in a folder gets an entry of its own, ahead of the folder's."""
    if len(case.files.find(entry.values["path"]).names) > 1:
        entry.siblings(editable).insert(entry.number, CommentedMap(entry.values | {"path": file}))
    return entry


def _apply(editable: Any, own: Any, action: str, words: list[str], reason: str) -> None:
    if undo := re.fullmatch(rf"undo-({'|'.join(_CHANGES)})-([0-9]{{1,6}})", action):
        made = editable.sequence(own, undo[1])
        del made[int(undo[2]) : int(undo[2]) + 1]
        if not made:
            del own[undo[1]]
        return
    quote, explained = " ".join(words), {"reason": reason} if reason else {}
    if action == "keep":
        editable.sequence(own, "keep").append({"text": quote})
    elif action != "exclude":
        editable.sequence(own, "corrections").append({action: " ".join(words[:_MOST_QUOTED_WORDS])} | explained)
    elif len(words) <= _MOST_QUOTED_WORDS:
        editable.sequence(own, "exclude").append({"text": quote} | explained)
    else:
        edges = {"starts_with": " ".join(words[:_EDGE_WORDS]), "ends_with": " ".join(words[-_EDGE_WORDS:])}
        editable.sequence(own, "exclude").append(edges | explained)
