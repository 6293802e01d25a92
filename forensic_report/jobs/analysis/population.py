"""The population engine's analysis of a case, and its search for an inserted passage."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from forensic_report.core.cache import Cache
from forensic_report.core.records import Unavailable
from forensic_report.engine import Engine, Explanation
from forensic_report.engine.population_samples import FEWEST_WRITERS
from forensic_report.findings.population import InsertionFindings, PopulationFindings, PopulationRecord, Shade
from forensic_report.intake.exhibit import Exhibit
from forensic_report.intake.kinds import kinds
from forensic_report.intake.materials import Materials
from forensic_report.jobs.analysis.listing import tally
from forensic_report.jobs.analysis.robustness import MOST_VARIATIONS, Outcome, Texts
from forensic_report.text.prose import listed

# Shares of the heaviest stretch's weight, for each word, at which the shading deepens.
_SHADE_STEPS = (0.2, 0.55)
# The prior of the engine's word rates is the population itself, so changing it means leaving writers out.
_POPULATION_PARTS = 5


def describe_population(materials: Materials) -> PopulationRecord | None:
    if not (population := materials.population):
        return None
    return PopulationRecord(
        descriptions=list(dict.fromkeys(source.description for source, _ in population.origins if source.description)),
        writers=len(population.texts),
        files={file: materials.files.read[file].sha256 for file in population.files},
        parties_left_out=sorted(population.left_out),
        exclusion_tally=tally(population.excluded),
    )


def unlike_population(exhibit: Exhibit, materials: Materials) -> Unavailable | None:
    """The engine cannot always see that a population is the wrong kind of text, so what is declared decides first."""
    for key in ("mode", "genre"):
        own = kinds([(exhibit.source, exhibit.extraction.format)], key)
        theirs = kinds(materials.population.origins if materials.population else [], key)
        if own and theirs and own[0] not in theirs:
            return Unavailable(
                reason=f"the questioned text is classed as {own[0]} and the population as {listed(theirs)}, so the "
                "population cannot show how common its habits are; a population of the same kind might allow a ratio"
            )
    return None


class PopulationAnalysis:
    def __init__(self, materials: Materials, cache: Cache) -> None:
        self._writers = materials.population.texts if materials.population else {}
        self._engine = Engine(self._writers, cache.remember)

    def examine(self, texts: Texts) -> PopulationFindings:
        explanation = self._engine.explain(*_arguments(texts))
        return PopulationFindings(
            comparison=self._engine.compare(*_arguments(texts)),
            explanation=explanation,
            shading=_shading(explanation) if isinstance(explanation, Explanation) else [],
        )

    def find_insertion(self, texts: Texts) -> InsertionFindings | Unavailable:
        if not self._writers and len(texts.known) < 2:
            return Unavailable(reason="it needs a population or a second known writer")
        search = self._engine.find_insertion(*_arguments(texts))
        starts = [sentence[0].start for sentence in texts.questioned.document.sentences]
        first, last = (max(1, bisect_right(starts, offset)) for offset in (search.start, search.end - 1))
        return InsertionFindings(search=search, first_sentence=first, last_sentence=last)

    def ratio(self, texts: Texts) -> float | Unavailable:
        return _ratio(self._engine, *_arguments(texts))

    def without_each_document(self, texts: Texts) -> Iterator[Outcome]:
        known, questioned, rivals = _arguments(texts)
        for writer, own in enumerate(candidates := [known, *rivals]):
            for group in np.array_split(range(len(own)), min(len(own), MOST_VARIATIONS)) if own[1:] else ():
                fewer = [*candidates[:writer], [*own[: group[0]], *own[group[-1] + 1 :]], *candidates[writer + 1 :]]
                yield texts.without(writer, group), _ratio(self._engine, fewer[0], questioned, fewer[1:])

    def without_strongest_word(self, texts: Texts) -> Iterator[Outcome]:
        """The strongest feature that occurs in the text is taken out of it."""
        known, questioned, rivals = _arguments(texts)
        explanation, stated = self._engine.explain(known, questioned, rivals), self.ratio(texts)
        if isinstance(explanation, Unavailable) or isinstance(stated, Unavailable):
            return
        features = explanation.features_for if stated > 0 else explanation.features_against
        if feature := next((feature for feature in features if feature.occurrences), None):
            for span in feature.occurrences:
                questioned = questioned[: span.start] + " " * (span.end - span.start) + questioned[span.end :]
            yield f"leaving out the strongest feature, {feature.label}", _ratio(self._engine, known, questioned, rivals)

    def under_other_priors(self, texts: Texts) -> Iterator[Outcome]:
        if self._smaller:
            yield "leaving out every fifth writer of the population", _ratio(self._smaller, *_arguments(texts))

    @cached_property
    def _smaller(self) -> Engine | None:
        kept = [name for number, name in enumerate(self._writers, start=1) if number % _POPULATION_PARTS]
        return self._engine.only(kept) if len(kept) > FEWEST_WRITERS else None


def _arguments(texts: Texts) -> tuple[list[str], str, list[list[str]]]:
    first, *rivals = ([text for exhibit in own for text in exhibit.texts] for own in texts.known)
    return first, texts.questioned.document.text, rivals


def _ratio(
    engine: Engine, known: Sequence[str], questioned: str, rivals: Sequence[Sequence[str]]
) -> float | Unavailable:
    found = engine.compare(known, questioned, rivals)
    return Unavailable(reason=found.reason or "") if found.log10_lr is None else found.log10_lr


def _shading(explanation: Explanation) -> list[Shade]:
    density = np.array([stretch.log10_weight / max(stretch.words, 1) for stretch in explanation.stretches])
    levels = np.sign(density) * np.searchsorted(_SHADE_STEPS, np.abs(density) / max(np.abs(density).max(), 1e-9))
    return [
        Shade(start=s.start, end=s.end, level=int(level))
        for s, level in zip(explanation.stretches, levels, strict=True)
    ]
