"""The engine's public face."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property, lru_cache
from typing import Any

from forensic_report.core.cache import Cache
from forensic_report.core.records import Unavailable
from forensic_report.engine import insertion
from forensic_report.engine.background import packaged_figures, packaged_trials
from forensic_report.engine.case_texts import CaseTexts, Refused
from forensic_report.engine.encoder import Encoder
from forensic_report.engine.explanation import explain
from forensic_report.engine.kinds import likest_kind
from forensic_report.engine.limits import FEWEST_WRITERS, SHORTEST_KNOWN, SMALLEST_WRITER
from forensic_report.engine.population import Population
from forensic_report.engine.reading import Text, read_text, read_texts, share_in_messages
from forensic_report.engine.results import Comparison, Explanation, Insertion, compared
from forensic_report.engine.screening import ScreenedWriters
from forensic_report.engine.two_writers import atypicality
from forensic_report.engine.weighing import Weighing, between_writers, judged_together, with_population
from forensic_report.findings.engine import PopulationUsed

Texts = Sequence[str | Text]
_KEPT_POPULATIONS = 3


class Engine:
    """A result depends on the population and the call's arguments, never on earlier calls.

    `known` is the first writer's texts. `rival` holds the texts of each other known writer; with it, the
    alternative is one of them, at equal weights, and no population is needed.
    """

    def __init__(
        self, population: Mapping[str, Texts], cache: bool = True, progress: Callable[[str], None] = lambda _: None
    ) -> None:
        self.encoder, self.figures, self.trials = Encoder(Cache(cache), progress), packaged_figures(), packaged_trials()
        self._admit({name: read_texts(texts) for name, texts in population.items()})

    def compare(self, known: Texts, questioned: str | Text, rival: Sequence[Texts] | None = None) -> Comparison:
        """Did the first writer write the questioned text?"""
        return self.open(known, questioned, rival).comparison()

    def explain(
        self, known: Texts, questioned: str | Text, rival: Sequence[Texts] | None = None
    ) -> Explanation | Unavailable:
        """Where the evidence behind `compare` lies. It declines whenever `compare` does."""
        return self.open(known, questioned, rival).explanation()

    def find_insertion(self, known: Texts, questioned: str | Text, rival: Sequence[Texts] | None = None) -> Insertion:
        """Does the text hold a passage by someone else?"""
        end = len(questioned) if isinstance(questioned, str) else questioned.end
        return self.open(known, questioned, rival).insertion(end)

    def open(
        self, known: Texts, questioned: str | Text, rival: Sequence[Texts] | None = None, neither_check: bool = True
    ) -> "Inquiry":
        """For asking several questions of the same texts."""
        case = CaseTexts([read_texts(texts) for texts in (known, *(rival or ()))], read_text(questioned))
        parties = self._screened.holding_case_text(case)
        names = frozenset(party.writer for party in parties)
        kept = [texts for name, texts in self._screened.texts.items() if name not in names]
        population = self._population_without(names)
        used = PopulationUsed(
            writers=len(population.sizes),
            texts=sum(map(len, kept)),
            words=sum(population.sizes),
            foreign_words=sum(len(sentence.words) for texts in kept for text in texts for sentence in text.foreign),
            left_out=sorted([*parties, *self._screened.left_out], key=lambda one: (one.writer, one.cause)),
        )
        return Inquiry(self, case, population, used, [text for own in kept for text in own], neither_check)

    def without_every(self, step: int) -> "Engine | None":
        """The engine for a smaller population, if that is still large enough. The texts are not read again."""
        kept = {name: own for place, (name, own) in enumerate(self._screened.texts.items(), start=1) if place % step}
        if len(kept) <= FEWEST_WRITERS:
            return None
        smaller = copy(self)
        smaller._admit(kept)
        return smaller

    def _admit(self, texts: Mapping[str, Sequence[Text]]) -> None:
        self._screened = screened = ScreenedWriters(texts)
        encoder, figures = self.encoder, self.figures

        def population_without(names: frozenset[str]) -> Population:
            return Population([own for name, own in screened.writers.items() if name not in names], encoder, figures)

        self._population_without = lru_cache(_KEPT_POPULATIONS)(population_without)


class Inquiry:
    """One case's texts, with the population that is left once its parties are taken out."""

    def __init__(
        self,
        engine: Engine,
        case: CaseTexts,
        population: Population,
        used: PopulationUsed,
        population_texts: Sequence[Text],
        neither_check: bool,
    ) -> None:
        self.case, self._engine, self._population, self._used = case, engine, population, used
        self._population_texts, self._neither_check = population_texts, neither_check
        self._weighings: dict[str, list[Weighing]] = {}

    def again(
        self, questioned: Text | None = None, candidates: Sequence[Texts] | None = None, engine: Engine | None = None
    ) -> "Inquiry":
        """The same inquiry, with one thing changed."""
        known, *rivals = candidates or self.case.texts
        return (engine or self._engine).open(known, questioned or self.case.whole, rivals, self._neither_check)

    def comparison(self, without: str = "") -> Comparison:
        """`without` names a model to leave out."""

        def steps() -> Iterator[dict[str, Any]]:
            fields, likeliest = compared(self._weigh(without))
            yield fields | {"rival": likeliest + 1 if self.case.known[1:] else None}

        return Comparison(**self._until_refused(steps()))

    def explanation(self) -> Explanation | Unavailable:
        if reason := (comparison := self.comparison()).reason:
            return Unavailable(reason=reason)
        others = self._population.writers if self._population.is_large_enough else []
        return explain(self.case, self._weigh("")[(comparison.rival or 1) - 1], others)

    def insertion(self, end: int) -> Insertion:
        """`end` is the text's length, for when no passage can be placed."""

        def steps() -> Iterator[dict[str, Any]]:
            yield {"start": 0, "end": end, "located": False}
            case, weights = self._prepared, self._engine.trials.weights
            if self._population.is_large_enough:
                search = insertion.search_with_population(case, self._population, weights["population"][""])
            else:
                search = insertion.search_with_rivals_alone(case, self._engine.figures, weights["two-writers"][""])
            yield from insertion.found(case, search, self._in_form())

        return Insertion(against="rival" if self.case.known[1:] else "population", **self._until_refused(steps()))

    def _weigh(self, without: str) -> list[Weighing]:
        if without not in self._weighings:
            case, figures, trials = self._prepared, self._engine.figures, self._engine.trials
            departures = self._in_form()
            if self._population.is_large_enough:
                each = with_population(case, self._population, trials, without)
            else:
                departures |= atypicality(case.known_in_full, case.questioned)
                each = [between_writers(case, rival, figures, trials, without) for rival in range(1, len(case.known))]
            self._weighings[without] = judged_together(each, departures, self._neither_check)
        return self._weighings[without]

    @cached_property
    def _prepared(self) -> CaseTexts:
        case = self.case
        if not (self._population.is_large_enough or case.known[1:]):
            raise Refused("no-population", _no_population(self._used))
        case.require_enough()
        samples = case.questioned, *(writer.whole for writer in case.known)
        self._engine.encoder.encode(sentence for sample in samples for sentence in sample.sentences)
        case.known = [likest_kind(own, case.questioned, SHORTEST_KNOWN, self._engine.figures) for own in case.known]
        return case

    def _in_form(self) -> dict[str, float]:
        """Departures in the texts' declared modes, and in how much of them is short messages."""
        case, others = self.case, self._population_texts if self._population.is_large_enough else []
        used = [[texts[n] for n in numbers] for texts, numbers in zip(case.texts, case.texts_used(), strict=True)]
        known, theirs = {text.mode for own in used for text in own} - {None}, {text.mode for text in others} or {None}
        found = {
            "known-mode": bool(known) and None not in theirs and known.isdisjoint(theirs),
            "questioned-mode": case.mode_differs or (None not in theirs and case.whole.mode not in {None, *theirs}),
        }
        departures, shares = {code: 1.0 for code in found if found[code]}, [share_in_messages(own) for own in used]
        if others:
            departures["known-messages"] = max(abs(share - share_in_messages(others)) for share in shares)
        if shares[1:]:
            departures["between-messages"] = max(shares) - min(shares)
        return departures

    def _until_refused(self, steps: Iterator[dict[str, Any]]) -> dict[str, Any]:
        case, fields = self.case, dict[str, Any]()
        try:
            for found in steps:
                fields |= found
        except Refused as refusal:
            fields |= {"refusal": refusal.code, "reason": str(refusal)}
        return fields | {
            "questioned_words": case.questioned.words,
            "known_words": [writer.whole.words for writer in case.known],
            "texts_used": case.texts_used(),
            "population": self._used,
            "removed": case.removed,
            "removed_wording": case.removed_wording,
        }


def _no_population(used: PopulationUsed) -> str:
    needed = f"{FEWEST_WRITERS} or more other writers of the same kind of text, each with {SMALLEST_WRITER} words"
    if used.writers or used.left_out:
        return f"the population has {used.writers} usable writers, and the method needs {needed}"
    return (
        "there is only one known writer, so nothing shows how common these habits are among other people; undisputed "
        f"texts by another possible author, or a population of {needed}, might allow a ratio"
    )
