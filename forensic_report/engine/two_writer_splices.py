"""Spliced statements made from two writers' known texts, for when there is no population."""

from collections.abc import Sequence

import numpy as np

from forensic_report.core.records import Array
from forensic_report.engine.insertion_trials import Splice
from forensic_report.engine.models.passage import Passage
from forensic_report.engine.models.reference import Reference
from forensic_report.engine.models.stretch_evidence import between_writers, in_stretches
from forensic_report.findings.engine import TrialDesign
from forensic_report.methods.splits import SHORTEST_TRIAL, divide, gather, trial_length

_MOST_SAMPLES = 30
_DONORS = 6


def score_between(passages: Sequence[Passage], first: Sequence[Passage], second: Sequence[Passage]) -> list[Array]:
    """Each token's evidence for the first writer. The two writers together stand in for a population."""
    reference, known = Reference([first, second]), [Passage.join(own).tally for own in (first, second)]
    return [between_writers(passage, reference, *known) for passage in passages]


def two_writer_splices(writers: Sequence[Sequence[Passage]], words: int) -> tuple[list[Splice], TrialDesign]:
    """Each sample is scored with its own documents, and as many of the other writer's, held out."""
    divisions = [divide([text.size for text in texts]) for texts in writers]
    length = trial_length(divisions, max(words, SHORTEST_TRIAL))
    parts = [
        [joined.cut(start, end) for start, end in zip(division.edges, division.edges[1:], strict=False)]
        for joined, division in zip(map(Passage.join, writers), divisions, strict=True)
    ]
    groups = [gather(division.sizes, length) for division in divisions]
    count = min(_MOST_SAMPLES, *map(len, groups))
    scored, known_words = [], []
    for held_out in zip(*(own[:count] for own in groups), strict=True):
        both = list(zip(parts, held_out, strict=True))
        samples = [Passage.join([own[part] for part in group]).cut(0, length) for own, group in both]
        rest = [[part for index, part in enumerate(own) if index not in group] for own, group in both]
        by_token = zip(samples, score_between(samples, *rest), strict=True)
        scored.append([in_stretches(sample, evidence)[0] for sample, evidence in by_token])
        known_words.append(sum(part.size for part in rest[0]))
    splices = [
        Splice(host, scored[host][0], *scored[(host + 1 + step % (count - 1)) % count])
        for host in range(count)
        for step in range(_DONORS)
    ]
    return splices, TrialDesign(
        writers=2,
        samples=count,
        questioned_words=length,
        known_words=round(np.mean(known_words)),
        samples_sharing_a_text=count * any(division.are_blocks for division in divisions),
    )
