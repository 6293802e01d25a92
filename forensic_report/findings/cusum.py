"""The findings of the cusum family."""

from typing import Literal

from forensic_report.core.records import Figure, Record, Series, Unavailable
from forensic_report.findings.significance import Significance


class Rate(Record):
    count: int
    trials: int
    share: Figure


class MovedStart(Record):
    first_sentences: list[int]
    separations: Series
    alarms: int


class MortonChart(Record):
    length_line: Series
    habit_line: Series
    habit_scale: Figure
    envelope: Series
    largest_gap: Figure
    largest_step: Figure


class WeightedCusum(Record):
    weight: Figure
    positions: Series
    sums: Series


class QuasiT(Record):
    weights: tuple[Figure, Figure]
    deviations: tuple[Figure, Figure]
    statistic: Figure
    degrees_of_freedom: Figure
    critical_value: Figure
    significance: Significance


class DistancePlot(Record):
    distances: Series
    bend: int


class SeparationChanges(Record):
    changes: Series
    lowest: Figure
    highest: Figure
    histogram_edges: Series
    histogram: list[int]


Arrangement = Literal["alone", "joined", "inserted"]


class Reading(Record):
    figure: Figure
    alarm: bool


class Verdict(Record):
    test: str
    reading: Reading | Unavailable
    false_alarms: Rate | Unavailable
    misses: Rate | Unavailable
    worth_of_alarm: Figure | None


class Drawing(Record):
    morton: MortonChart
    weighted: WeightedCusum
    quasi_t: QuasiT | Unavailable
    hardcastle: SeparationChanges
    distance: DistancePlot
    deviation_sum: Figure
    moved_start: MovedStart


class Chart(Record):
    arrangement: Arrangement
    writer: str | None
    joins: list[int]
    drawing: Drawing | Unavailable
    verdicts: list[Verdict]
    single_author_deviation_sum: Figure | Unavailable
    mixed_deviation_sum: Figure | Unavailable
    join_found: Rate | Unavailable
    join_found_without_change: Rate | Unavailable


class HabitCharts(Record):
    habit: str
    description: str
    charts: list[Chart]


class Specimen(Record):
    """The known passage charted with the questioned text: the opening sentences of `files`, end to end."""

    writer: str
    files: list[str]
    sentences: int
    words: int
    passages_available: int


class TestSummary(Record):
    test: str
    alarms: Rate | Unavailable
    false_alarms: Rate | Unavailable
    misses: Rate | Unavailable


class CusumFindings(Record):
    specimens: list[Specimen]
    habits: list[HabitCharts]
    summary: list[TestSummary]
