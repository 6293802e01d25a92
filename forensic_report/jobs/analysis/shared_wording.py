"""Wording that a questioned text shares with the known texts, set side by side."""

from collections.abc import Iterable

from forensic_report.findings.materials import SharedPassage, SharedWording
from forensic_report.intake.copies import Overlap
from forensic_report.intake.materials import Materials
from forensic_report.methods.shared_wording import find_shared_wording


def describe_shared_wording(questioned: Overlap, materials: Materials) -> SharedWording:
    if not questioned.shared.any():
        return SharedWording(words=0, other_texts=0, passages=[])
    text, known = questioned.exhibit.document.text, [overlap.exhibit for overlap in materials.wording.kept]
    population = [text for own in materials.population.texts.values() for text in own] if materials.population else []
    found = find_shared_wording(text, [exhibit.document.text for exhibit in known], population)
    return SharedWording(
        words=int(questioned.shared.sum()),
        other_texts=found.other_texts,
        passages=[
            SharedPassage(
                file=known[run.text].label,
                writer=known[run.text].writer or "",
                words=run.words,
                questioned=_pieces(text, ((b.questioned_start, b.questioned_end) for b in run.blocks)),
                known=_pieces(known[run.text].document.text, ((b.other_start, b.other_end) for b in run.blocks)),
                others_with_this_wording=run.others_with_this_wording,
                others_with_a_run_as_long=run.others_with_a_run_as_long,
            )
            for run in found.runs
        ],
    )


def _pieces(text: str, blocks: Iterable[tuple[int, int]]) -> list[str]:
    edges = [edge for block in blocks for edge in block]
    return [text[edges[n] : edges[n + 1]] for n in range(len(edges) - 1)]
