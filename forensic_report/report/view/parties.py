"""Who is who in a case."""

from typing import NamedTuple

from forensic_report.findings import SOMEONE_ELSE
from forensic_report.text.prose import listed


class Parties(NamedTuple):
    """The known writers, and who wrote the text under each proposition."""

    names: list[str]

    @property
    def first(self) -> str:
        return self.names[0]

    @property
    def second(self) -> str:
        return listed(self.names[1:] or [SOMEONE_ELSE], "or")

    def favoured_by(self, log10_lr: float) -> str:
        return self.first if log10_lr > 0 else self.second
