"""What a conclusion rests on. This is the only part of the view that reads the engine's records."""

from typing import NamedTuple

from forensic_report.core.records import Unavailable
from forensic_report.findings import SOMEONE_ELSE, Examination
from forensic_report.findings.performance import Performance
from forensic_report.text.prose import listed


class Parties(NamedTuple):
    """The known writers, and who wrote the text under each proposition."""

    names: list[str]

    @property
    def first(self) -> str:
        return self.names[0]

    @property
    def second(self) -> str:
        return listed(self.names[1:] or [SOMEONE_ELSE], "or")

    def favoured_by(self, log10_lr: float) -> str:
        return self.first if log10_lr > 0 else self.second


class Search(NamedTuple):
    """For an inserted passage, whose likeliest place runs between two numbered `sentences`."""

    log10_lr: float | None
    reason: str | None
    sentences: tuple[int, int]
    trials: Performance | None


class Basis(NamedTuple):
    """`fit_ceiling` is the log10 ratio that a known text unusual for the population may not pass."""

    features: str
    trials: Performance | None
    fit_ceiling: float | None
    insertion: Search | Unavailable


def basis_of(examination: Examination) -> Basis:
    population, found, trials = examination.population, examination.insertion, examination.validations
    insertion: Search | Unavailable
    if isinstance(found, Unavailable):
        insertion = found
    else:
        sentences = found.first_sentence, found.last_sentence
        insertion = Search(found.search.log10_lr, found.search.reason, sentences, trials.get("insertion"))
    if population:
        features = "the text’s habits of grammar, punctuation and small words"
        return Basis(features, trials.get("authorship"), population.comparison.doubtful_fit_ceiling, insertion)
    return Basis("the rates at which the text uses small, common words", trials.get("authorship"), None, insertion)
