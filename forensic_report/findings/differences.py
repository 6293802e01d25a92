"""The record of a comparison between two bundles."""

from forensic_report.core.records import Record
from forensic_report.findings import Conclusion


class Change(Record):
    """None stands for absent."""

    name: str
    before: str | None
    after: str | None


class ConclusionChange(Record):
    questioned: str
    before: Conclusion | None
    after: Conclusion | None


class Side(Record):
    """`damage` is what `verify` finds wrong with the bundle."""

    title: str
    digest: str | None
    damage: list[str]


class Differences(Record):
    """`figures` lists the first few of those that `figures_by_part` counts."""

    sides: list[Side]
    inputs: list[Change]
    settings: list[Change]
    software: list[Change]
    conclusions: list[ConclusionChange]
    figures_by_part: dict[str, int]
    figures: list[Change]
    tolerance: float

    @property
    def agree(self) -> bool:
        """Different software that gives the same figures from the same inputs agrees."""
        return not (self.inputs or self.settings or self.figures or any(side.damage for side in self.sides))
