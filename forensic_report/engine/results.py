"""What the engine returns: a Comparison, an Explanation or an Insertion, whose fields are in findings/engine.py."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import logsumexp

from forensic_report.core.records import Array
from forensic_report.engine.decision import LIMITS, Measured, decide
from forensic_report.engine.validation import Validation
from forensic_report.engine.weighing import Weighing
from forensic_report.findings.engine import Comparison, Disguise, Explanation, Insertion
from forensic_report.findings.ratio import PLACES, Likeness, Part, Refusal

__all__ = ["Comparison", "Explanation", "Insertion", "compared", "log10_mean", "stated"]

# Measured by benchmarks/engine.py: writers who hid their style, and those given 3 or more for someone else.
DISGUISED_WRITERS, DISGUISES_THAT_MISLED = 45, 8
_REASONS: dict[Refusal, str] = {
    "known-unlike-population": (
        "the known text is unlike the population's texts, so the population cannot show how common its habits are; "
        "a population of the same kind of text might allow a ratio"
    ),
    "known-unlike-each-other": (
        "the known writers' texts are of unlike kinds, so the kind of text could pass for the author; texts by each "
        "of them that are of the questioned text's kind might allow a ratio"
    ),
    "questioned-unlike": (
        "the questioned text is of another kind than the texts that it is compared with, and no trial shows how "
        "such a comparison behaves; known texts of its own kind, and any population to match, might allow a ratio"
    ),
    "atypical": (
        "the text is atypical of every candidate, as can happen when someone else wrote it or when it is a "
        "different kind of text"
    ),
    "not-told-apart": (
        "the method failed validation on these writers: it did not tell their own held-out texts apart; more "
        "undisputed text by each might allow a ratio"
    ),
    "failed-validation": (
        "the method failed validation: on held-out texts of this kind and length it was not shown to do better than "
        "saying nothing; more text, or more writers, might allow a ratio"
    ),
}


def stated(measured: Measured, validation: Validation) -> dict[str, Any]:
    """The fields of a `Ratio`."""
    parts, refusal = decide(measured, validation.calibration)
    refusal = refusal or (None if validation.performance.passed else "failed-validation")
    likeness = [Likeness(code=code, departure=own, limit=LIMITS[code]) for code, own in measured.departures.items()]
    fields = {"design": validation.design, "performance": validation.performance, "likeness": likeness}
    if refusal:
        return fields | {"refusal": refusal, "reason": _REASONS[refusal]}
    # It is the running total that is rounded, so that the parts add up as they are printed.
    totals = np.cumsum([0, *parts.values()]).round(PLACES)
    return fields | {
        "log10_lr": totals[-1],
        "unbounded_log10_lr": totals[-2],
        "parts": [Part(code=code, log10=amount) for code, amount in zip(parts, np.diff(totals), strict=True)],
    }


def compared(weighings: Sequence[Weighing]) -> tuple[dict[str, Any], int]:
    """A `Comparison`'s own fields, and which alternative they describe. The alternatives are equally likely."""
    each = [stated(weighing.measured, weighing.validation) for weighing in weighings]
    likeliest = int(np.argmin([fields.get("unbounded_log10_lr", -np.inf) for fields in each]))
    fields, weighing = each[likeliest], weighings[likeliest]
    if "log10_lr" in fields and len(each) > 1:
        against_all = -log10_mean(-np.array([own["log10_lr"] for own in each]))
        others = Part(code="other-rivals", log10=against_all - fields["log10_lr"])
        fields["unbounded_log10_lr"] += against_all - fields["log10_lr"]
        fields |= {"log10_lr": against_all, "parts": [*fields["parts"], others]}
    return fields | {
        "subject_overlap": weighing.measured.subject[: 1 if weighing.rank else 2],
        "rank": weighing.rank if fields.get("refusal") in (None, "questioned-unlike") else None,
        "own_trials": weighing.own_trials,
        "error_rate": weighing.error_rate,
        "disguise": Disguise(writers=DISGUISED_WRITERS, misled=DISGUISES_THAT_MISLED),
    }, likeliest


def log10_mean(log10_lrs: Array) -> float:
    """The log of the mean ratio."""
    return logsumexp(log10_lrs * np.log(10), b=1 / len(log10_lrs)) / np.log(10)
