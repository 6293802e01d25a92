"""What the engine reports. Ratios are log10, and offsets are characters of the unaltered text."""

from enum import StrEnum
from typing import Literal

from pydantic import Field

from forensic_report.core.records import Figure, Record
from forensic_report.findings.materials import SharedRun
from forensic_report.findings.performance import Performance


class Trait(StrEnum):
    COMMON_WORDS = "common English words, per 100 words"
    HESITATIONS = "fillers and words said twice over, per 100 words"
    SENTENCES = "sentence ends, per 100 words"
    MARKS = "punctuation marks, per 100 words"
    UNFAMILIARITY = "unfamiliarity of its word pairs to the population, in bits"
    EXCESS = "habits that go beyond every population writer's rate, per 100 words"
    VOCABULARY = "repeated words that few population writers use, weighted by rarity, per 100 words"


class TrialDesign(Record):
    """`samples_sharing_a_text` took questioned and known words from one document, for want of another."""

    writers: int
    samples: int
    questioned_words: int
    known_words: int
    samples_sharing_a_text: int


class Measurement(Record):
    """A case text's value, beside the middle 95% of the population's samples of the same length."""

    value: Figure
    population_median: Figure
    population_low: Figure
    population_high: Figure
    outside_range: bool
    departure: Figure


class Difference(Record):
    """`known` has a measurement for each candidate."""

    trait: Trait
    questioned: Measurement
    known: list[Measurement]


class LeftOut(Record):
    """A population writer, or some of their texts, that played no part."""

    writer: str
    cause: Literal["known-text", "questioned-text", "duplicate-writer", "duplicate-texts", "too-little-text"]
    reason: str


class PopulationUsed(Record):
    writers: int
    texts: int
    words: int
    left_out: list[LeftOut]


class RemovedRun(SharedRun):
    """Wording shared with text number `text` of a candidate: 0 for the first writer, then the rivals."""

    candidate: int


class Result(Record):
    """`log10_lr` is the figure to state; without it there is a `reason`. Words are those scored."""

    log10_lr: Figure | None = None
    reason: str | None = None
    unbounded_log10_lr: Figure | None = None
    questioned_words: int
    known_words: list[int]
    population: PopulationUsed
    removed_wording: list[RemovedRun]
    design: TrialDesign | None = None
    differences: list[Difference] = Field(default_factory=list)
    performance: Performance | None = None


class Score(Record):
    """A standard score for each candidate, 0 for a typical other writer; and its log10 weight."""

    name: str
    description: str
    values: list[Figure]
    weight: Figure


class Comparison(Result):
    """Positive ratios favour the first writer. `subject_overlap` has a standard score for each candidate.

    The fused ratio is discounted for shared subject, bounded, and then held under any `doubtful_fit_ceiling`.
    """

    doubtful_fit_ceiling: Figure | None = None
    undiscounted_log10_lr: Figure | None = None
    subject_overlap: list[Figure] = Field(default_factory=list)
    scores: list[Score] = Field(default_factory=list)
    intercept: Figure | None = None


class Insertion(Result):
    """Positive ratios favour a foreign passage. Unless `located`, the offsets are merely the whole text's."""

    start: int
    end: int
    located: bool
    against: Literal["population", "rival"]
    searched_pieces: int = 0


class Span(Record):
    start: int
    end: int


class Stretch(Span):
    words: int
    log10_weight: Figure


class Feature(Record):
    """Rates are per thousand words and marks. `known_rates` has one for each candidate."""

    label: str
    kind: str
    log10_weight: Figure
    occurrences: list[Span]
    questioned_rate: Figure
    known_rates: list[Figure]
    population_rate: Figure
    population_writers_using: int


class Explanation(Record):
    """The stretches' weights and `baseline` add up to the ratio before discount and bounds.

    A weight is a share of that ratio, not a likelihood ratio of its own.
    """

    undiscounted_log10_lr: Figure
    baseline: Figure
    stretches: list[Stretch]
    features_for: list[Feature]
    features_against: list[Feature]
