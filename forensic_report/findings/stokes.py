"""The findings of Stokes's tests."""

from forensic_report.core.records import Figure, Record, Series, Unavailable
from forensic_report.findings.significance import Significance


class YuleSummary(Record):
    characteristic_k: Figure
    mean_sentence: Figure
    first_quartile: Figure
    median: Figure
    third_quartile: Figure
    ninth_decile: Figure


class TestResult(Record):
    statistic: Figure
    significance: Significance


class Comparison(Record):
    """`result` is Kolmogorov-Smirnov's D, with its 5% `limit`, or χ², with the grouped t beside it."""

    writers: list[str]
    result: TestResult | Unavailable
    limit: Figure | None = None
    grouped_t: TestResult | Unavailable | None = None


class Consistency(Record):
    writer: str
    uses_blocks: bool
    pairs: int
    differing_pairs: int
    smallest_corrected_p: Figure | None


class KnownFeature(Record):
    """Her first two steps. `stopped` says why the third was not taken."""

    feature: str
    consistency: list[Consistency]
    differences: list[Comparison]
    stopped: str | None


class QuestionedFeature(Record):
    feature: str
    comparisons: list[Comparison] | Unavailable
    differs_from: list[str]
    no_difference_from: list[str]
    like_neither: bool


class Histogram(Record):
    edges: Series
    shares: Series


class Profile(Record):
    """A description of one writer's texts, or, with no `name`, of a questioned text."""

    name: str | None
    means: dict[str, Figure | None]
    histograms: dict[str, Histogram]
    yule: YuleSummary
    log_normal: TestResult | Unavailable
    root_normal: TestResult | Unavailable


class Brinegar(Record):
    writer: str
    spectrum: TestResult | Unavailable
    by_length: dict[int, TestResult | Unavailable]


class StokesKnown(Record):
    features: list[KnownFeature]
    profiles: list[Profile]


class StokesQuestioned(Record):
    features: list[QuestionedFeature]
    profile: Profile
    brinegar: list[Brinegar]
