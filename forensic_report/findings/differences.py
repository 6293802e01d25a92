"""The record of a comparison between two bundles."""

from forensic_report.core.records import Record
from forensic_report.findings import Conclusion


class Change(Record):
    """None stands for absent."""

    name: str
    before: str | None
    after: str | None


class ConclusionChange(Record):
    """What is `said` is the conclusion in brief, then its warnings."""

    questioned: str
    before: Conclusion | None
    after: Conclusion | None
    said_before: list[str]
    said_after: list[str]


class Side(Record):
    """`damage` is what `verify` finds wrong with the bundle."""

    title: str
    digest: str | None
    damage: list[str]
    method_version: int


class Differences(Record):
    """`figures` lists the first few of those that `figures_by_part` counts.

    If the method changed, only the figures of the conclusions are compared.
    """

    sides: list[Side]
    inputs: list[Change]
    settings: list[Change]
    software: list[Change]
    conclusions: list[ConclusionChange]
    figures_by_part: dict[str, int]
    figures: list[Change]
    tolerance: float

    @property
    def method_changed(self) -> bool:
        return self.sides[0].method_version != self.sides[1].method_version

    @property
    def agree(self) -> bool:
        """Different software that gives the same figures from the same inputs agrees."""
        return not (self.inputs or self.settings or self.figures or any(side.damage for side in self.sides))
