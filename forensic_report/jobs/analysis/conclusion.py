"""The one conclusion for a questioned text. It is always the engine's."""

from forensic_report.core.records import Unavailable
from forensic_report.findings import SOMEONE_ELSE, Conclusion, Examination, Posterior
from forensic_report.findings.verbal_scale import stated_ratio, strength
from forensic_report.intake.case.schema import Case
from forensic_report.methods.mosteller_wallace.adjustments import posterior_probability


def conclude(examination: Examination, case: Case) -> Conclusion:
    file, found = examination.questioned, examination.comparison
    if isinstance(found, Unavailable):
        return Conclusion(questioned=file, reason=found.reason)
    if (log10_lr := found.log10_lr) is None:
        return Conclusion(questioned=file, reason=found.reason, atypical=found.refusal == "atypical")
    first, *others = case.known
    second = others[0] if len(others) == 1 else SOMEONE_ELSE
    stated = stated_ratio(log10_lr)
    return Conclusion(
        questioned=file,
        supports=None if stated == 1 else first if log10_lr > 0 else second,
        log10_lr=log10_lr,
        stated_ratio=stated,
        strength=None if stated == 1 else strength(log10_lr),
        at_bound=log10_lr != found.unbounded_log10_lr,
        posteriors=[Posterior(prior=p, posterior=posterior_probability(p, log10_lr)) for p in case.priors],
    )
