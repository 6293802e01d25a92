"""Whether a conclusion survives changes to what it rests on."""

from typing import Literal

from forensic_report.core.records import Figure, Record

Kind = Literal["document", "word", "exclusion", "prior", "model"]


class Variation(Record):
    """`survives`: a ratio is still given, for the same proposition. `weaker`: it takes a weaker verbal term."""

    kind: Kind
    change: str
    log10_lr: Figure | None
    survives: bool
    weaker: bool


class Robustness(Record):
    variations: list[Variation]
    lowest: Figure | None
    highest: Figure | None
