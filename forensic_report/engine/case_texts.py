"""A case's texts, read and cleared of shared wording."""

from collections.abc import Sequence

from forensic_report.core.errors import NotComputable
from forensic_report.engine.models.passage import Passage, in_fixed_order
from forensic_report.engine.models.traits import common_words
from forensic_report.findings.engine import RemovedRun
from forensic_report.methods.shared_wording import located
from forensic_report.text.alignment import align

SHORTEST_QUESTIONED = 40
SHORTEST_KNOWN = 200
# English prose has 40 to 80 listed words in 100.
FEWEST_COMMON_WORDS = 25


class CaseTexts:
    def __init__(self, candidates: Sequence[Sequence[str]], questioned: str) -> None:
        self.text = questioned
        self.whole = Passage.read(questioned)
        read = [read_texts(texts) for texts in candidates]
        self.documents = [in_fixed_order(texts) for texts in read]
        self.known = [Passage.join(texts) for texts in self.documents]
        self.removed: list[RemovedRun] = []
        ranges = []
        for candidate, texts in enumerate(read):
            for found in align(self.whole.words, [text.words for text in texts]):
                run = located(found, *(one.span[one.word_rows] for one in (self.whole, texts[found.text])))
                self.removed.append(RemovedRun(**dict(run), candidate=candidate))
                ranges.append(found.questioned_range)
        self.questioned = self.whole.without(ranges)

    def require_enough(self, questioned_words: int = 0) -> None:
        shortest_questioned = max(questioned_words, SHORTEST_QUESTIONED)
        if self.questioned.size < shortest_questioned:
            beyond = " beyond those it shares with the known texts" if self.removed else ""
            raise NotComputable(
                f"the questioned text has {self.questioned.size} words{beyond}, and the method needs "
                f"at least {shortest_questioned}"
            )
        if (fewest := min(known.size for known in self.known)) < SHORTEST_KNOWN:
            raise NotComputable(
                f"a known writer has {fewest} words, and the method needs at least {SHORTEST_KNOWN} from each"
            )
        named = [("the questioned text", self.questioned), *(("the known text", one) for one in self.known)]
        for name, passage in named:
            if (share := common_words(passage)) < FEWEST_COMMON_WORDS:
                raise NotComputable(
                    f"{name} does not read as English prose: {share:.0f}% of its words are common English "
                    f"words, and the method needs at least {FEWEST_COMMON_WORDS}%"
                )


def read_texts(texts: Sequence[str]) -> list[Passage]:
    if isinstance(texts, str):
        raise TypeError("a writer's texts must be a list of strings, not one string")
    return [Passage.read(text) for text in texts]
