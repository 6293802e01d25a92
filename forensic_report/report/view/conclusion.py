"""What is said of one questioned text. A sentence that does not apply is empty."""

from typing import NamedTuple

from jinja2.utils import url_quote
from markupsafe import Markup, escape

from forensic_report.findings import Conclusion, Examination
from forensic_report.findings.engine import Comparison
from forensic_report.findings.verbal_scale import stated_ratio
from forensic_report.findings.word_rates import WordRateRatio
from forensic_report.report.view import reliability
from forensic_report.report.view.insertion import insertion_error_rates, insertion_finding
from forensic_report.report.view.parties import Parties
from forensic_report.report.view.workings import Workings
from forensic_report.report.wording import ratio
from forensic_report.text.prose import listed, upper_first


class Alert(NamedTuple):
    """`place` is the id of the paragraph that explains it. A `serious` one is on page one however many the texts."""

    text: Markup
    place: str
    serious: bool


def no_ratio(reason: str | None, texts: str = "") -> Markup:
    sentence = Markup("<b>No likelihood ratio can be given</b>{}, because {}.").format(texts, reason)
    return sentence + " No support is stated for either proposition."


class ConclusionView:
    def __init__(self, conclusion: Conclusion, examination: Examination, parties: Parties, several: bool) -> None:
        self.conclusion, self._examination, self._parties, self._several = conclusion, examination, parties, several
        self._log10_lr = conclusion.log10_lr or 0
        self.favoured = parties.favoured_by(self._log10_lr) if conclusion.supports else None
        self.ratio = ratio(self._log10_lr) if conclusion.stated_ratio else None
        self.variations = conclusion.robustness.variations if conclusion.robustness else []
        self.failed = [variation.change for variation in self.variations if not variation.survives]
        self.weaker = [variation.change for variation in self.variations if variation.weaker]
        self.robustness_place = f"robustness-{url_quote(conclusion.questioned)}"
        self.insertion_place = f"insertion-{url_quote(conclusion.questioned)}"
        self.insertion = insertion_finding(examination.insertion, parties)
        self.insertion_error_rates = insertion_error_rates(examination.insertion)
        self.features = "The findings are the text’s habits of grammar, punctuation and small words." * bool(self.ratio)
        found = examination.comparison if isinstance(examination.comparison, Comparison) else None
        self.workings = found and Workings(examination, found, parties)
        self.error_rates = reliability.error_rates(found) if found else ""
        self.few_trials = reliability.few_trials(found) if found else ""
        self.rank = reliability.rank(found, parties.first) if found else ""
        self.disguise = reliability.disguise(found, parties.first) if found and self.favoured else ""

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
        if self.favoured and self.conclusion.at_bound:
            return "The ratio is held down to the most that the tests on texts of known authorship can support."
        return ""

    @property
    def warnings(self) -> list[Alert]:
        name, second, found = self.conclusion.questioned, self._examination.word_rates.ratio, []
        if self.failed:
            subject = f"The conclusion for {name}" if self._several else "This conclusion"
            text = Markup("<b>{} is not robust.</b> It does not survive {}.")
            found.append(Alert(text.format(subject, listed(self.failed, "or", 2)), self.robustness_place, True))
        elif self.weaker:
            text = Markup(
                "The support stays on the same side, but takes a weaker term, after {} of the {} changes tried."
            )
            found.append(Alert(text.format(len(self.weaker), len(self.variations)), self.robustness_place, False))
        if self.favoured and isinstance(second, WordRateRatio) and self.workings and self.workings.explanation:
            other_way = (second.log10_lr or 0) * self._log10_lr < 0 and stated_ratio(second.log10_lr or 0) > 1
            text = Markup("<b>A second method points the other way</b>{}: Mosteller and Wallace’s word rates.")
            found += [Alert(text.format(f" for {name}" * self._several), "second-opinion", True)] * other_way
        if self.insertion:
            subject = f"A separate test asked whether a passage was inserted{f' in {name}' * self._several}."
            found.append(Alert(escape(f"{subject} {self.insertion}"), self.insertion_place, True))
        return found

    @property
    def qualifications(self) -> list[Markup]:
        """Whatever must be read with the statement, wherever that is shown."""
        alerts = (alert.text for alert in self.warnings)
        sentences = [self.bound_note, self.rank, *alerts, self.disguise, f"{self.error_rates} {self.few_trials}"]
        return [escape(sentence.strip()) for sentence in sentences if sentence.strip()]

    @property
    def in_short(self) -> list[str]:
        """The brief form and its qualifications, as plain text."""
        return [self.brief, *(sentence.striptags() for sentence in self.qualifications)]
