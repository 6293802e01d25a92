"""The findings of the Mosteller-Wallace analysis. Log odds are the model's raw figures, never the conclusion."""

from forensic_report.core.records import Figure, Record, Series, Unavailable
from forensic_report.findings.ratio import Ratio
from forensic_report.findings.significance import Significance


class Constants(Record):
    name: str
    beta: tuple[Figure, Figure, Figure, Figure, Figure]


class OneWordChange(Record):
    """The one use, added or removed, that would most weaken the log odds."""

    word: str
    change_in_uses: int
    log_odds_after: Figure


class Fit(Record):
    """Numbers of blocks with 0, 1, 2, ... uses. No `kappa` means that the best fit is the Poisson itself."""

    observed: list[int]
    poisson: Series
    negative_binomial: Series
    kappa: Figure | None
    poisson_test: Significance | Unavailable
    negative_binomial_test: Significance | Unavailable


class ScoreSpread(Record):
    texts: int
    mean: Figure
    deviation: Figure


class Assessment(Record):
    """Each P is the chance of a score at least this far toward the other writer."""

    score: Figure
    t: tuple[Figure, Figure]
    p: tuple[Figure, Figure]
    log_odds: Figure
    lower_limit: Figure
    upper_limit: Figure


class Regression(Record):
    """Mean log odds of one writer's samples."""

    fitted: Figure
    forecast: Figure
    held_out: Figure


class Typicality(Record):
    distance: Figure
    threshold: Figure
    held_out_distances: Series
    samples: int
    expected_false_rate: Figure
    atypical: bool


class Discriminant(Record):
    weights: dict[str, Figure]
    screening_index: Figure
    calibrating_index: Figure
    calibrating: list[ScoreSpread]
    calibrating_scores: list[Series]
    assessment: Assessment


class WordRateRatio(Ratio):
    """The model's mean log odds over so many `stretches` of the text, and the ratio that its trials allow."""

    raw_log_odds: Figure
    stretches: int


class ChosenWord(Record):
    """Each list has an entry for each of the two writers."""

    word: str
    group: str
    uses: list[int]
    rates: list[Figure]
    non_poissonness: list[Figure]
    fits: list[Fit | Unavailable]


class FitSummary(Record):
    distribution: str
    tested: int
    rejected: int


class Vocabulary(Record):
    pool: str
    pool_size: int
    outcomes: dict[str, int]
    contextual: list[str]
    words: list[ChosenWord]
    fit_summary: list[FitSummary]
    estimated_constants: Constants | Unavailable


class WordRatesKnown(Record):
    writers: list[str]
    vocabulary: Vocabulary | Unavailable


class WordEvidence(Record):
    word: str
    uses: int
    expected: list[Figure]
    log_odds: Figure
    poisson_log_odds: Figure


class UnderConstants(Record):
    constants: Constants
    negative_binomial: Figure
    poisson: Figure


class Evidence(Record):
    constants: str
    words: list[WordEvidence]
    groups: dict[str, Figure]
    by_constants: list[UnderConstants]
    log_odds: Figure
    deflated: Figure
    after_outrageous_events: Figure
    one_word_change: OneWordChange


class PairEvidence(Record):
    writers: list[str]
    evidence: Evidence | Unavailable
    regression: list[Regression] | Unavailable
    discriminant: Discriminant | Unavailable


class PairRatio(Record):
    writers: list[str]
    log10_lr: Figure | Unavailable


class CommonWord(Record):
    word: str
    uses: int
    expected: list[Figure]


class WordRatesQuestioned(Record):
    words_used: int
    ratio: WordRateRatio | Unavailable
    typicality: Typicality | Unavailable
    pairs: list[PairEvidence]
    every_pair: list[PairRatio]
    common_words: list[CommonWord]
