"""How figures and results are put into words, in the report and at the command line."""

import math
from collections.abc import Iterator

from forensic_report.core.records import Unavailable
from forensic_report.findings import Conclusion
from forensic_report.findings.cusum import Rate, Verdict
from forensic_report.findings.differences import Differences
from forensic_report.findings.verbal_scale import BANDS, stated_ratio, strength

TEST_NAMES = {
    "morton": "Morton’s criterion",
    "canter": "Canter’s check",
    "quasi-t": "Quasi-t, as published",
    "quasi-t-corrected": "Quasi-t, corrected",
}
FEATURE_NAMES = {
    "sentence-length": "Sentence length",
    "openers": "Sentence openers",
    "noun-share": "Nouns in each sentence",
    "punctuation": "Connective punctuation",
    "word-length": "Word length",
}


def number(value: float, places: int = 0) -> str:
    return f"{round(value, places) + 0.0:,.{places}f}".replace("-", "−")


def signed(value: float, places: int = 1) -> str:
    return ("+" if round(value, places) > 0 else "") + number(value, places)


def general(value: float) -> str:
    return f"{value:,.7g}".replace("-", "−")


def percent(share: float) -> str:
    """Never rounds "sometimes" to "never", or "nearly always" to "always"."""
    if 0 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def ratio(log10_lr: float) -> str:
    """A ratio that rounds down to the top of a weaker band would otherwise seem to carry the wrong term."""
    stated = stated_ratio(log10_lr)
    past_edge = stated in BANDS.values() and strength(log10_lr) != strength(math.log10(stated))
    return f"{'just over' if past_edge else 'about'} {general(stated)}"


def rate(measured: Rate | Unavailable) -> str:
    if isinstance(measured, Unavailable):
        return "not measured"
    return f"{percent(measured.share)} ({measured.count:,} of {measured.trials:,})"


def verdict_in_brief(verdict: Verdict) -> str:
    if isinstance(verdict.reading, Unavailable):
        return f"not computed, because {verdict.reading.reason}"
    return f"{'alarm' if verdict.reading.alarm else 'no alarm'} ({verdict.reading.figure:.3f})"


def conclusion_in_brief(conclusion: Conclusion) -> str:
    if conclusion.log10_lr is None:
        return f"no likelihood ratio can be given, because {conclusion.reason}."
    if conclusion.supports is None:
        return "the findings support neither proposition (likelihood ratio about 1)."
    return f"{conclusion.strength} support for {conclusion.supports} (likelihood ratio {ratio(conclusion.log10_lr)})."


def differences_in_words(differences: Differences) -> Iterator[str]:
    for which, side in zip(("first", "second"), differences.sides, strict=True):
        yield from (
            f"The {which} bundle does not verify, so the inputs differ from those sealed. {d}" for d in side.damage
        )
    for subject, verbs, changes in (
        ("inputs", ("are", "differ"), differences.inputs),
        ("settings", ("are", "differ"), differences.settings),
        ("software", ("is", "differs"), differences.software),
    ):
        yield f"The {subject} {verbs[1]}:" if changes else f"The {subject} {verbs[0]} the same."
        yield from (f"  {c.name}: {c.before or 'absent'} -> {c.after or 'absent'}" for c in changes)
    if differences.figures:
        yield "The figures differ: " + ", ".join(f"{n:,} in {part}" for part, n in differences.figures_by_part.items())
        yield from (f"  {change.name}: {change.before} -> {change.after}" for change in differences.figures)
    else:
        yield f"Every figure agrees to within {differences.tolerance:g}."
    for change in differences.conclusions:
        before, after = (conclusion_in_brief(c) if c else "not examined." for c in (change.before, change.after))
        yield f"{change.questioned}: " + (f"still {after}" if before == after else f"was {before} Now {after}")
