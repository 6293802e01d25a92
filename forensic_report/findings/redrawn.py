"""The record of a chart redrawn from another report."""

from typing import Literal

from forensic_report.core.records import Record, Unavailable
from forensic_report.findings.cusum import Chart, Rate


class UsedFile(Record):
    file: str
    sha256: str
    sentences: str


class RedrawnChart(Record):
    """`chart` has the false alarms in undisputed text; `alarms_by_chance` has those at a constant habit rate."""

    redraw_format_version: Literal[1] = 1
    habit: str | None
    unit: str
    sources: list[UsedFile]
    undisputed: list[UsedFile]
    words: list[int]
    habit_words: list[int]
    chart: Chart
    alarms_by_chance: list[Rate | Unavailable]
    seed: int
    software: dict[str, str]
