"""What is said of how a ratio was reached: the texts used, the checks of kind, the parts, and where evidence lies."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from forensic_report.findings import Examination
from forensic_report.findings.engine import Comparison, Explanation, Span
from forensic_report.report.view.parties import Parties
from forensic_report.text.prose import counted, listed

PARTS = {
    "ngram-rates": "Rates of small words, marks and short runs of them",
    "learned-counts": "The commonest such features, with learned weights",
    "encoder": "The encoder: the same words and marks in their contexts",
    "search": "The search",
    "word-rates": "Mosteller and Wallace’s word rates",
    "distinctiveness": "Expecting more likeness of a distinctive writer, and less of a plain one",
    "intercept": "The calibration’s starting point",
    "sentence-limit": "Limiting what one sentence can add",
    "subject": "Allowing for a shared subject",
    "unusual-known": "Allowing for known text that is unusual for the population",
    "own-texts": "Allowing for harder kinds of text, and any errors on the writers’ own",
    "bounds": "Keeping within what the trials support",
    "other-rivals": "Allowing for the other known writers",
    "other-pieces": "Allowing for the other parts of the text",
}
CHECKS = {
    "known-messages": "Known text against the population: share in short messages",
    "between-messages": "The known writers against each other: share in short messages",
    "known-mode": "Known text against the population: declared speech or writing",
    "known-register": "Known text against the population: register",
    "known-distance": "Known text against the population: all features",
    "between-known": "The known writers’ texts against each other",
    "questioned-mode": "Questioned text against the others: declared speech or writing",
    "questioned-register": "Questioned text against the population: register",
    "questioned-distance": "Questioned text against the population: all features",
    "questioned-from-known": "Questioned text against the known texts: kind",
    "best-score": "Questioned text against the likest writer: style",
    "nearest-writer": "Questioned text against the nearest writer: commonest words",
}
_CAUSES = {
    "other-language": "in another language",
    "shared-wording": "shared with a known text",
    "repeated": "repeated",
}
# Shares of the heaviest sentence's weight, for each word, at which the shading deepens.
_SHADE_STEPS = (0.2, 0.55)


class Shade(NamedTuple):
    """`level` runs from -2, most against the first writer, to 2, most for."""

    start: int
    end: int
    level: int


class Workings:
    def __init__(self, examination: Examination, comparison: Comparison, parties: Parties) -> None:
        self.comparison, self._examination, self._parties = comparison, examination, parties
        self.explanation = examination.explanation if isinstance(examination.explanation, Explanation) else None
        self.alternative = parties.names[comparison.rival] if comparison.rival else parties.second
        self.parts = [(PARTS[part.code], part.log10) for part in comparison.parts if part.log10]
        self.checks = [(CHECKS[check.code], check.departure, check.limit) for check in comparison.likeness]

    @property
    def texts_used(self) -> list[str]:
        said, found = [], self.comparison
        each = zip(self._parties.names, self._examination.known_texts, found.texts_used, found.known_words, strict=True)
        for writer, names, used, words in each:
            unused = [name for number, name in enumerate(names) if number not in used]
            if not unused:
                said.append(f"For {writer}, {counted(words, 'word')} were drawn from {counted(len(names), 'text')}.")
            else:
                taken = listed((names[number] for number in used), most=12) if used else "no text"
                said.append(
                    f"For {writer}, {counted(words, 'word')} were drawn from {taken}. Not used, as being of another "
                    f"kind or adding no wording: {listed(unused, most=12)}."
                )
        return said

    @property
    def left_out(self) -> str:
        """Of the questioned text."""
        removed = [one for one in self.comparison.removed if one.candidate is None]
        amounts = {phrase: sum(one.words for one in removed if one.cause == cause) for cause, phrase in _CAUSES.items()}
        found = [f"{counted(words, 'word')} in sentences with wording {why}" for why, words in amounts.items() if words]
        return f"Left out of it: {listed(found)}." if found else ""

    @property
    def removed(self) -> Sequence[tuple[str, str, int, Span | None]]:
        """Where, why, how many words and, in the questioned text, which."""
        rows = []
        for one in self.comparison.removed:
            known = None if one.candidate is None else self._examination.known_texts[one.candidate][one.text or 0]
            where = f"{known or 'Questioned'}, {one.start}–{one.end}"
            rows.append((where, _CAUSES[one.cause], one.words, None if known else one))
        return rows

    @property
    def shading(self) -> list[Shade]:
        stretches = self.explanation.stretches if self.explanation else []
        density = [stretch.log10_weight / max(stretch.words, 1) for stretch in stretches]
        most = max(map(abs, density), default=0) or 1
        return [
            Shade(stretch.start, stretch.end, bisect_left(_SHADE_STEPS, abs(own) / most) * (1 if own > 0 else -1))
            for stretch, own in zip(stretches, density, strict=True)
        ]

    @property
    def weightiest_words(self) -> list[tuple[str, int, float]]:
        """The words and marks with the most weight each way, all models together: form, uses and weight."""
        weights: dict[str, list[float]] = {}
        for start, end, weight in self.explanation.tokens if self.explanation else ():
            weights.setdefault(self._examination.text[start:end], []).append(weight)
        ranked = sorted(((form, len(own), sum(own)) for form, own in weights.items()), key=lambda row: -row[2])
        return ranked[:8] + ranked[8:][-8:]
