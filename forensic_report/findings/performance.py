"""How well a set of held-out likelihood ratios did."""

from forensic_report.core.records import Figure, Record, Series


class Side(Record):
    """The trials in which one proposition was true. A refusal has a ratio of 1. Rates weigh each source equally."""

    sources: int
    trials: int
    misleading_trials: int
    misleading_rate: Figure
    misleading_tenfold_rate: Figure
    log10_lrs: Series
    weights: list[Figure]
    share_at_or_above: Series


class Performance(Record):
    """Of the ratios as they would be stated. `wrong_when_given` leaves out trials that support neither side."""

    first: Side
    second: Side
    wrong_when_given: Figure | None = None
    cllr: Figure
    cllr_lower: Figure
    cllr_upper: Figure
    cllr_min: Figure
    lower_bound: Figure
    upper_bound: Figure

    @property
    def passed(self) -> bool:
        return self.cllr_upper < 1
