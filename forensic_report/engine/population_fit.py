"""Whether a case's texts are the kind of text that the population wrote."""

from collections.abc import Sequence

import numpy as np

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import Array
from forensic_report.engine.population_samples import Round, describe_design
from forensic_report.findings.engine import Difference, Measurement, Trait

# Limits on departures, in standard deviations. Two texts of one foreign kind are the greatest danger, since
# they resemble each other, and the longer known text is where that shows best.
_QUESTIONED_LIMIT = 4.0
_HESITATION_LIMITS = (1.5, 4.0)
_KNOWN_LIMIT = 3.0
# Short of that, unusual known text may be a distinctive writer or another kind of text. The trials cannot
# tell which, so support for the writer is held to five to one. Unusual vocabulary adds to this doubt, but is
# never a reason to decline: it may be only the writer's subject.
_KNOWN_DOUBT = 1.5
_DOUBTFUL_CEILING = 0.7
# The square root of a count has a standard deviation of at least a half. These are not whole counts: a rare
# word adds about four at a time, which doubles that.
_LEAST_DEVIATION = {Trait.UNFAMILIARITY: 0.01, Trait.EXCESS: 0.3, Trait.VOCABULARY: 1.0}
_USUAL_RANGE = (0.025, 0.975)
_MEDIAN_TO_STANDARD_DEVIATION = 1.4826


class TraitRange:
    """The traits of samples of one length."""

    def __init__(self, samples: Sequence[Array], words: int) -> None:
        self._words = words
        self._median, self._low, self._high = np.quantile(samples, (0.5, *_USUAL_RANGE), axis=0)
        self._centre = self._steadied(self._median)
        deviation = np.median(np.abs(self._steadied(np.array(samples)) - self._centre), axis=0)
        least = [_LEAST_DEVIATION.get(trait, 0.5) for trait in Trait]
        self._deviation = np.maximum(_MEDIAN_TO_STANDARD_DEVIATION * deviation, least)

    def measure(self, traits: Array) -> list[Measurement]:
        departures = (self._steadied(traits) - self._centre) / self._deviation
        return [
            Measurement(
                value=value,
                population_median=median,
                population_low=low,
                population_high=high,
                outside_range=not low <= value <= high,
                departure=departure,
            )
            for value, median, low, high, departure in zip(
                traits, self._median, self._low, self._high, departures, strict=True
            )
        ]

    def _steadied(self, traits: Array) -> Array:
        is_rate = [trait != Trait.UNFAMILIARITY for trait in Trait]
        return np.where(is_rate, np.sqrt(traits * self._words / 100 + 3 / 8), traits)


class PopulationFit:
    def __init__(self, rounds: Sequence[Round]) -> None:
        samples = [sample for one in rounds for sample in one.samples]
        design = describe_design(rounds)
        self._questioned = TraitRange([sample.questioned_traits for sample in samples], design.questioned_words)
        self._known = TraitRange([sample.known_traits for sample in samples], design.known_words)

    def differences(self, questioned: Array, known: Sequence[Array]) -> list[Difference]:
        measured = zip(Trait, self._questioned.measure(questioned), *map(self._known.measure, known), strict=True)
        return [Difference(trait=trait, questioned=first, known=rest) for trait, first, *rest in measured]


def require_fit(differences: Sequence[Difference]) -> None:
    by_trait = {difference.trait: difference for difference in differences}
    hesitations, unfamiliarity = by_trait[Trait.HESITATIONS], by_trait[Trait.UNFAMILIARITY].questioned
    departure = hesitations.questioned.departure
    together = np.sign(departure) * np.array([departure, hesitations.known[0].departure]) > _HESITATION_LIMITS
    if hesitations.questioned.outside_range and (abs(departure) > _QUESTIONED_LIMIT or together.all()):
        more = "more hesitations, as speech has beside writing"
        finding = more if departure > 0 else "fewer hesitations, as writing has beside speech"
        raise _unlike("questioned", f"has far {finding}", Trait.HESITATIONS, hesitations.questioned)
    if unfamiliarity.departure > _QUESTIONED_LIMIT:
        finding = "puts words and marks together in ways that they seldom do"
        raise _unlike("questioned", finding, Trait.UNFAMILIARITY, unfamiliarity)
    if (excess := _greatest_excess(differences)).departure > _KNOWN_LIMIT:
        raise _unlike("known", "has many habits that go beyond any of theirs", Trait.EXCESS, excess)


def ceiling_for(differences: Sequence[Difference]) -> float | None:
    """The most support that a known writer may be given, if the population's fit is in doubt."""
    departures = {one.trait: np.array([known.departure for known in one.known]) for one in differences}
    doubt = departures[Trait.EXCESS] + departures[Trait.VOCABULARY].clip(0)
    return _DOUBTFUL_CEILING if doubt.max() > _KNOWN_DOUBT else None


def _greatest_excess(differences: Sequence[Difference]) -> Measurement:
    known = next(one.known for one in differences if one.trait == Trait.EXCESS)
    return max(known, key=lambda measured: measured.departure)


def _unlike(text: str, finding: str, trait: Trait, measured: Measurement) -> NotComputable:
    return NotComputable(
        f"the {text} text is unlike the population's texts: it {finding} ({trait}: {measured.value:.1f}, "
        f"against a usual {measured.population_median:.1f})"
    )
