"""Does the conclusion survive without each known document, the strongest word, each exclusion, and the prior?"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

from forensic_report.core.records import Unavailable
from forensic_report.findings.robustness import Kind, Robustness, Variation
from forensic_report.findings.verbal_scale import BANDS, stated_ratio, strength
from forensic_report.intake.copies import KnownWording
from forensic_report.intake.exhibit import Exhibit
from forensic_report.intake.readers.extraction import Exclusion
from forensic_report.intake.readers.rules import RULES
from forensic_report.text.prose import listed

# Past this many, exclusions are restored a rule at a time, and documents are dropped in groups.
MOST_VARIATIONS = 20
Outcome = tuple[str, float | Unavailable]


@dataclass(frozen=True)
class Texts:
    """What a ratio is computed from."""

    questioned: Exhibit
    known: list[list[Exhibit]]
    wording: KnownWording

    @cached_property
    def own_words(self) -> list[str]:
        return self.wording.overlap(self.questioned).own_words

    def document_names(self, writer: int) -> list[str]:
        return [
            f"text {number + 1} of {exhibit.label}" if len(exhibit.word_lists) > 1 else exhibit.label
            for exhibit in self.known[writer]
            for number in range(len(exhibit.word_lists))
        ]

    def without(self, writer: int, documents: Iterable[int]) -> str:
        names = self.document_names(writer)
        return f"leaving out {listed((names[number] for number in documents), most=3)}"


class Method(Protocol):
    """The method that gave the conclusion. Each outcome is a change, in words, and the bounded log10 ratio."""

    def ratio(self, texts: Texts) -> float | Unavailable: ...
    def without_each_document(self, texts: Texts) -> Iterator[Outcome]: ...
    def without_strongest_word(self, texts: Texts) -> Iterator[Outcome]: ...
    def under_other_priors(self, texts: Texts) -> Iterator[Outcome]: ...


def assess_robustness(method: Method, texts: Texts, stated: float) -> Robustness:
    outcomes: dict[Kind, Iterable[Outcome]] = {
        "document": method.without_each_document(texts),
        "word": method.without_strongest_word(texts),
        "exclusion": ((change, method.ratio(changed)) for change, changed in _restoring_each_exclusion(texts)),
        "prior": method.under_other_priors(texts),
    }
    variations = [_judge(kind, *outcome, stated) for kind, own in outcomes.items() for outcome in own]
    ratios = [variation.log10_lr for variation in variations if variation.log10_lr is not None]
    return Robustness(variations=variations, lowest=min(ratios, default=None), highest=max(ratios, default=None))


def _judge(kind: Kind, change: str, log10_lr: float | Unavailable, stated: float) -> Variation:
    if isinstance(log10_lr, Unavailable):
        return Variation(kind=kind, change=change, log10_lr=None, survives=False, weaker=False)
    survives = log10_lr * stated > 0 and stated_ratio(log10_lr) > 1
    weaker = survives and BANDS[strength(log10_lr)] < BANDS[strength(stated)]
    return Variation(kind=kind, change=change, log10_lr=log10_lr, survives=survives, weaker=weaker)


def _restoring_each_exclusion(texts: Texts) -> Iterator[tuple[str, Texts]]:
    for change, spans in _choices([texts.questioned], singly=lambda exclusion: True).items():
        yield change, replace(texts, questioned=texts.questioned.restoring(spans[id(texts.questioned)]))
    known = [exhibit for own in texts.known for exhibit in own]
    for change, spans in _choices(known, singly=lambda exclusion: exclusion.rule == "expert").items():
        changed = [[e.restoring(spans[id(e)]) if id(e) in spans else e for e in own] for own in texts.known]
        yield change, replace(texts, known=changed)


def _choices(exhibits: list[Exhibit], singly: Callable[[Exclusion], bool]) -> dict[str, dict[int, set[Exclusion]]]:
    """Each change, with the exclusions that it undoes in each exhibit. Labels and the like are nobody's choice."""
    found = [
        (exhibit, exclusion)
        for exhibit in exhibits
        for exclusion in exhibit.excerpt.exclusions
        if RULES[exclusion.rule].quoted and exclusion.rule != "attachment"
    ]
    few = sum(singly(exclusion) for _, exclusion in found) <= MOST_VARIATIONS
    choices: dict[str, dict[int, set[Exclusion]]] = defaultdict(lambda: defaultdict(set))
    for exhibit, exclusion in found:
        if few and singly(exclusion):
            change = f"restoring characters {exclusion.start}–{exclusion.end} of {exhibit.label}"
        else:
            whose = "known texts" if exhibit.writer else "questioned text"
            change = f"restoring every “{exclusion.rule}” exclusion in the {whose}"
        choices[change][id(exhibit)].add(exclusion)
    return choices
