"""What is said of the search for an inserted passage."""

from forensic_report.core.records import Unavailable
from forensic_report.findings.population import InsertionFindings
from forensic_report.findings.verbal_scale import stated_ratio
from forensic_report.report.view.parties import Parties
from forensic_report.report.wording import number, percent, ratio


def insertion_finding(found: InsertionFindings | Unavailable, parties: Parties) -> str:
    first, passage = parties.first, f"holds a passage by {parties.second}"
    if isinstance(found, Unavailable):
        return ""
    search = found.search
    if search.log10_lr is None:
        return f"No likelihood ratio can be given for an inserted passage, because {search.reason}."
    if stated_ratio(search.log10_lr) == 1:
        return f"The findings are about equally probable whether or not the text {passage}."
    opening = f"The findings are {ratio(search.log10_lr)} times more probable if"
    if search.log10_lr < 0:
        return f"{opening} the text is all by {first} than if it {passage}. A short insertion could well be missed."
    start, end = found.first_sentence, found.last_sentence
    place = f"sentence {start}" if start == end else f"sentences {start} to {end}"
    return (
        f"{opening} {first}’s text {passage} than if it is all by {first}. If there is one, its likeliest place is "
        f"{place}; the search often misplaces a passage."
    )


def insertion_error_rates(found: InsertionFindings | Unavailable) -> str:
    if isinstance(found, Unavailable) or not (trials := found.search.performance):
        return ""
    return (
        f"On spliced texts, the search pointed to an insertion in {percent(trials.second.misleading_rate)} of those "
        f"by one writer, and away from one in {percent(trials.first.misleading_rate)} of those by two "
        f"(Cllr {number(trials.cllr, 2)})."
    )
