"""What is said of one questioned text. A sentence that does not apply is empty."""

from typing import NamedTuple

from jinja2.utils import url_quote
from markupsafe import Markup, escape

from forensic_report.findings import Conclusion
from forensic_report.report.view.basis import Basis, Parties, Search
from forensic_report.report.view.insertion import insertion_error_rates, insertion_finding
from forensic_report.report.wording import ratio
from forensic_report.text.prose import listed, upper_first

# The log10 ratio for an insertion above which support for the first writer is qualified.
_NOTABLE_INSERTION = 1


class Alert(NamedTuple):
    """`place` is the id of the paragraph that explains it. A `serious` one is on page one however many the texts."""

    text: Markup
    place: str
    serious: bool


def no_ratio(reason: str | None, texts: str = "") -> Markup:
    sentence = Markup("<b>No likelihood ratio can be given</b>{}, because {}.").format(texts, reason)
    return sentence + " No support is stated for either proposition."


class ConclusionView:
    def __init__(self, conclusion: Conclusion, basis: Basis, parties: Parties, several: bool) -> None:
        self.conclusion, self._basis, self._parties, self._several = conclusion, basis, parties, several
        self._log10_lr = conclusion.log10_lr or 0
        self.favoured = parties.favoured_by(self._log10_lr) if conclusion.supports else None
        self.ratio = ratio(self._log10_lr) if conclusion.stated_ratio else None
        self.variations = conclusion.robustness.variations if conclusion.robustness else []
        self.failed = [variation.change for variation in self.variations if not variation.survives]
        self.weaker = [variation.change for variation in self.variations if variation.weaker]
        self.robustness_place = f"robustness-{url_quote(conclusion.questioned)}"
        self.insertion_place = f"insertion-{url_quote(conclusion.questioned)}"
        self.insertion = insertion_finding(basis.insertion, parties)
        self.insertion_error_rates = insertion_error_rates(basis.insertion)
        self.features = f"The findings are {basis.features}." if self.ratio else ""

    @property
    def statement(self) -> Markup:
        if not self.ratio:
            return no_ratio(self.conclusion.reason)
        if not self.favoured:
            return Markup(
                "The findings are about equally probable whichever proposition is true. They <b>support neither</b>."
            )
        winner, loser = (1, 2) if self._log10_lr > 0 else (2, 1)
        other = self._parties.favoured_by(-self._log10_lr)
        return Markup(
            "The findings are <b>{} times more probable if {} wrote the text</b> than if {} did. "
            "This is <b>{} support</b> for proposition {} over proposition {}."
        ).format(self.ratio, self.favoured, other, self.conclusion.strength, winner, loser)

    @property
    def brief(self) -> str:
        if not self.ratio:
            return f"no likelihood ratio can be given, because {self.conclusion.reason}."
        if not self.favoured:
            return "the findings support neither proposition (likelihood ratio about 1)."
        return f"{self.conclusion.strength} support for {self.favoured} (likelihood ratio {self.ratio})."

    @property
    def table_cell(self) -> str:
        if self.favoured:
            return Markup("{} support for <b>{}</b>").format(upper_first(self.conclusion.strength or ""), self.favoured)
        if self.conclusion.atypical:
            return f"Atypical of {'all the' if self._parties.names[2:] else 'both'} candidates"
        return "Supports neither proposition" if self.ratio else "No likelihood ratio can be given"

    @property
    def bound_note(self) -> str:
        if self.favoured and self._basis.fit_ceiling == abs(self._log10_lr):
            return "The ratio is held down to this figure because the known text is unusual for the population."
        if self.favoured and self.conclusion.at_bound:
            return "The ratio is held down to the most that the tests on texts of known authorship can support."
        return ""

    @property
    def error_rates(self) -> str:
        if not (trials := self._basis.trials):
            return ""
        first, second = (f"{side.misleading_trials:,} of {side.trials:,}" for side in (trials.first, trials.second))
        return (
            f"When the same method was tried on texts whose authors are known, it pointed the wrong way in {first} "
            f"trials where proposition 1 was true, and in {second} where proposition 2 was."
        )

    @property
    def few_trials(self) -> str:
        trials = self._basis.trials
        never_erred = trials and not (trials.first.misleading_trials and trials.second.misleading_trials)
        return "So few trials cannot show that the method never errs." if never_erred else ""

    @property
    def warnings(self) -> list[Alert]:
        name, search, found = self.conclusion.questioned, self._basis.insertion, []
        if self.failed:
            subject = f"The conclusion for {name}" if self._several else "This conclusion"
            text = Markup("<b>{} is not robust.</b> It does not survive {}.")
            found.append(Alert(text.format(subject, listed(self.failed, "or", 2)), self.robustness_place, True))
        elif self.weaker:
            text = Markup(
                "The support stays on the same side, but takes a weaker term, after {} of the {} changes tried."
            )
            found.append(Alert(text.format(len(self.weaker), len(self.variations)), self.robustness_place, False))
        is_mixed = isinstance(search, Search) and (search.log10_lr or 0) > _NOTABLE_INSERTION
        if is_mixed and self.favoured and self._log10_lr > 0:
            text = Markup("A separate test gives some support to the view that part of {} is not by {}.")
            part = name if self._several else "the text"
            found.append(Alert(text.format(part, self.favoured), self.insertion_place, True))
        return found

    @property
    def qualifications(self) -> list[Markup]:
        """Whatever must be read with the statement, wherever that is shown."""
        sentences = [self.bound_note, *(alert.text for alert in self.warnings), f"{self.error_rates} {self.few_trials}"]
        return [escape(sentence.strip()) for sentence in sentences if sentence.strip()]

    @property
    def in_short(self) -> list[str]:
        """The brief form and its qualifications, as plain text."""
        return [self.brief, *(sentence.striptags() for sentence in self.qualifications)]
