"""The engine's public face."""

import json
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any

from forensic_report.core.errors import NotComputable
from forensic_report.core.records import Unavailable
from forensic_report.engine.case_texts import CaseTexts, read_texts
from forensic_report.engine.comparison import compare
from forensic_report.engine.explanation import explain
from forensic_report.engine.insertion import search_with_population, search_with_rivals_alone
from forensic_report.engine.memory import Remember, afresh, within
from forensic_report.engine.population import Population
from forensic_report.engine.screening import ScreenedWriters
from forensic_report.findings.engine import Comparison, Explanation, Insertion, PopulationUsed

Texts = Sequence[str]
_KEPT_POPULATIONS = 3


class Engine:
    """A result depends on the population and the call's arguments, never on earlier calls.

    `known` is the first writer's texts. `rival` holds the texts of each other known writer; with it, the
    alternative is one of them, at equal weights, and not an unknown member of the population.
    """

    def __init__(self, population: Mapping[str, Texts], remember: Remember = afresh) -> None:
        texts = {name: own if isinstance(own, str) else list(own) for name, own in population.items()}
        self._read = cache(lambda name: read_texts(texts[name]))
        self._remember = within(remember, sha256(json.dumps(texts).encode()).hexdigest())
        self._admit(list(texts))

    def only(self, writers: Sequence[str]) -> "Engine":
        """The engine for some of the population, without reading their texts again."""
        smaller = copy(self)
        smaller._admit(writers)
        return smaller

    def _admit(self, writers: Sequence[str]) -> None:
        read, remember = self._read, within(self._remember, list(writers))
        self._screened = screened = remember(["screening"], lambda: ScreenedWriters({w: read(w) for w in writers}))

        def population_without(names: frozenset[str]) -> Population:
            kept = {name: texts for name, texts in screened.writers.items() if name not in names}
            return Population(
                lambda: [[read(name)[text] for text in texts] for name, texts in kept.items()],
                within(remember, sorted(names)),
            )

        self._population_without = lru_cache(_KEPT_POPULATIONS)(population_without)

    def compare(self, known: Texts, questioned: str, rival: Sequence[Texts] | None = None) -> Comparison:
        """Did the first writer write the questioned text?"""
        case, population, fields = self._open(known, questioned, rival)
        return Comparison(**fields | _until_refused(compare(case, population)))

    def explain(self, known: Texts, questioned: str, rival: Sequence[Texts] | None = None) -> Explanation | Unavailable:
        """Where the evidence behind `compare` lies. It declines whenever `compare` does."""
        case, population, _ = self._open(known, questioned, rival)
        reason = _until_refused(compare(case, population)).get("reason")
        return Unavailable(reason=reason) if reason else explain(case, population.bench(case))

    def find_insertion(self, known: Texts, questioned: str, rival: Sequence[Texts] | None = None) -> Insertion:
        """Does the text hold a passage by someone else? With a rival, no population is needed."""
        case, population, fields = self._open(known, questioned, rival)
        if rival and not population.is_large_enough:
            steps = search_with_rivals_alone(case)
        else:
            steps = search_with_population(case, population)
        fields |= {"start": 0, "end": len(questioned), "located": False}
        return Insertion(against="rival" if rival else "population", **fields | _until_refused(steps))

    def _open(
        self, known: Texts, questioned: str, rival: Sequence[Texts] | None
    ) -> tuple[CaseTexts, Population, dict[str, Any]]:
        case = CaseTexts([known, *(rival or ())], questioned)
        parties = self._screened.holding_case_text(case)
        population = self._population_without(frozenset(party.writer for party in parties))
        used = PopulationUsed(
            writers=len(population.sizes),
            texts=population.texts,
            words=sum(population.sizes),
            left_out=sorted([*parties, *self._screened.left_out], key=lambda one: (one.writer, one.cause)),
        )
        return (
            case,
            population,
            {
                "questioned_words": case.questioned.size,
                "known_words": [known.size for known in case.known],
                "population": used,
                "removed_wording": case.removed,
            },
        )


def _until_refused(steps: Iterator[dict[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    try:
        for found in steps:
            fields |= found
    except NotComputable as refusal:
        fields["reason"] = str(refusal)
    return fields
