"""The findings of the population engine. Offsets count characters of the analysed text."""

from forensic_report.core.records import Record, Unavailable
from forensic_report.findings.engine import Comparison, Explanation, Insertion
from forensic_report.findings.materials import ExclusionTally


class PopulationRecord(Record):
    """As it was read. Each comparison says which of these writers it used."""

    descriptions: list[str]
    writers: int
    files: dict[str, str]
    parties_left_out: list[str]
    exclusion_tally: list[ExclusionTally]


class Shade(Record):
    """A stretch of the text. `level` runs from -2, most against the first writer, to 2, most for."""

    start: int
    end: int
    level: int


class PopulationFindings(Record):
    comparison: Comparison
    explanation: Explanation | Unavailable
    shading: list[Shade]


class InsertionFindings(Record):
    """The passage runs from one numbered sentence to another."""

    search: Insertion
    first_sentence: int
    last_sentence: int
