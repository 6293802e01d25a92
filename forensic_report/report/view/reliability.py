"""What is said of how often the method errs."""

from forensic_report.findings.engine import Comparison
from forensic_report.report.wording import percent


def error_rates(found: Comparison) -> str:
    """The rate on independent writers: a case's own trials have already been used to pass it."""
    if not (trials := found.performance) or found.log10_lr is None:
        return ""
    if not (rate := found.error_rate):
        first, second = (f"{side.misleading_trials:,} of {side.trials:,}" for side in (trials.first, trials.second))
        return (
            f"When the same method was tried on texts whose authors are known, it pointed the wrong way in {first} "
            f"trials where proposition 1 was true, and in {second} where proposition 2 was."
        )
    own = trials.wrong_when_given or 0
    on_population = found.design is not None and found.design.tested_on == "population" and own > rate.wrong
    return (
        f"In trials of this design on {rate.writers:,} other writers, at about this case’s lengths or shorter "
        f"({rate.questioned_words:,} questioned and {rate.known_words:,} known words), {percent(rate.wrong)} of the "
        f"ratios given pointed the wrong way, and {percent(rate.worst_kind)} in the hardest of {rate.kinds} kinds of "
        f"text. Another kind may be harder."
        f"{f' On this case’s population the figure was {percent(own)}.' * on_population}"
    )


def few_trials(found: Comparison) -> str:
    trials = found.performance
    never_erred = trials and not (trials.first.misleading_trials and trials.second.misleading_trials)
    stated = found.log10_lr is not None and not found.error_rate
    return "So few trials cannot show that the method never errs." if never_erred and stated else ""


def disguise(found: Comparison, first: str) -> str:
    if not found.disguise or (found.log10_lr or 0) >= 0:
        return ""
    return (
        f"This does not show that {first} did not write the text in disguise. Of {found.disguise.writers} writers who "
        f"tried to hide their style, {found.disguise.misled} were given a ratio of 3 or more for someone else."
    )


def rank(found: Comparison, first: str) -> str:
    if not found.rank or found.log10_lr is not None:
        return ""
    return (
        f"The text is closer in style to {first}’s than to those of {found.rank.closer_than} of "
        f"{found.rank.others} other writers. That is a rank, and not a likelihood ratio."
    )
