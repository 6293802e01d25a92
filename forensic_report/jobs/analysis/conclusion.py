"""The one conclusion for a questioned text, by a rule fixed before any result is seen."""

from collections.abc import Sequence

from forensic_report.core.records import Unavailable
from forensic_report.findings import SOMEONE_ELSE, Conclusion, Examination, Posterior
from forensic_report.findings.verbal_scale import stated_ratio, strength
from forensic_report.findings.word_rates import Typicality
from forensic_report.intake.case.schema import Case
from forensic_report.methods.mosteller_wallace.adjustments import posterior_probability

FINDINGS_ONLY = Unavailable(reason="this report is confined to findings, and offers no opinion on authorship")
NOT_ENGLISH = Unavailable(reason="the text does not appear to be English, and the methods are for English")
BY_POPULATION = Unavailable(reason="the case has a population, so the comparison with it gives the ratio")
_FAILED_VALIDATION = (
    "the method failed validation: tested on the known texts, it was not shown to tell these writers apart at "
    "this length; more undisputed text by each might allow a ratio"
)


def conclude(examination: Examination, case: Case) -> Conclusion:
    file, ratio, typicality = examination.questioned, examination.word_rates.ratio, examination.word_rates.typicality
    if isinstance(typicality, Typicality) and typicality.atypical:
        return Conclusion(questioned=file, reason=_atypical(list(case.known)), atypical=True)
    if examination.population:
        found = examination.population.comparison
        if found.log10_lr is None:
            return Conclusion(questioned=file, reason=found.reason)
        return _state(file, found.log10_lr, found.log10_lr != found.unbounded_log10_lr, case)
    if isinstance(ratio, Unavailable):
        return Conclusion(questioned=file, reason=ratio.reason)
    if not ratio.performance.passed:
        return Conclusion(questioned=file, reason=_FAILED_VALIDATION)
    return _state(file, ratio.bounded_log10_lr, ratio.bounded_log10_lr != ratio.calibrated_log10_lr, case)


def _atypical(names: Sequence[str]) -> str:
    whom = "both candidates" if len(names) == 2 else "all the candidates"
    return (
        f"the text is atypical of {whom}: its common words are used unlike their known texts, as can happen "
        "when someone else wrote it or when it is a different kind of text"
    )


def _state(file: str, log10_lr: float, at_bound: bool, case: Case) -> Conclusion:
    first, *others = case.known
    second = others[0] if len(others) == 1 else SOMEONE_ELSE
    stated = stated_ratio(log10_lr)
    return Conclusion(
        questioned=file,
        supports=None if stated == 1 else first if log10_lr > 0 else second,
        log10_lr=log10_lr,
        stated_ratio=stated,
        strength=None if stated == 1 else strength(log10_lr),
        at_bound=at_bound,
        posteriors=[Posterior(prior=p, posterior=posterior_probability(p, log10_lr)) for p in case.priors],
    )
