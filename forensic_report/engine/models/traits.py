"""Broad measures of what kind of text a passage is."""

import numpy as np

from forensic_report.core.records import Array
from forensic_report.engine.models.features import NO_FEATURE, PAIRS, SUBJECT, WORD_RATES, WRITTEN_FORMS, family_of
from forensic_report.engine.models.passage import Passage
from forensic_report.engine.models.reference import Reference
from forensic_report.text.fingerprints import fingerprint_words

_FILLERS = fingerprint_words("uh um er erm uh-huh um-hum huh-uh mm-hmm".split())


def common_words(passage: Passage) -> float:
    return 100 * np.count_nonzero(passage.features[:, WORD_RATES]) / passage.size


def measure_traits(passage: Passage, reference: Reference, writer: int | None = None) -> Array:
    """In the order of `Trait`. `writer` is the passage's own, if in the reference, and is held out."""
    words, pairs, in_reference = passage.words, passage.features[:, PAIRS], writer is not None
    moments = reference.moments(reference.rows(pairs[pairs != NO_FEATURE]))
    familiar = (moments.users - in_reference + 0.5) / (moments.writers - in_reference + 1)
    is_filler = np.isin(words, _FILLERS)
    is_common = passage.features[passage.word_rows, WORD_RATES] != NO_FEATURE
    hesitations = is_filler.sum() + ((words[1:] == words[:-1]) & (is_common & ~is_filler)[1:]).sum()
    counts = np.array([hesitations, passage.ends_sentence.sum(), len(passage) - passage.size])
    beyond = 100 * np.array([_excess(passage, reference, writer), _vocabulary(passage, reference, writer)])
    unfamiliarity = -np.log2(familiar).mean()
    return np.array([common_words(passage), *(100 * counts / passage.size), unfamiliarity, *beyond / passage.size])


def _excess(passage: Passage, reference: Reference, writer: int | None) -> float:
    """Every writer has a few habits that go beyond everyone else's. Another kind of text has many.

    A habit counts as 1 at most, however far beyond it goes.
    """
    tally = passage.tally
    counted = (tally.uses > 1) & np.isin(family_of(tally.features), (WORD_RATES, WRITTEN_FORMS, PAIRS))
    most = reference.highest_rates(reference.rows(tally.features[counted]), writer) * tally.tokens
    return (np.sqrt(tally.uses[counted]) - np.sqrt(most + 1)).clip(0, 1).sum()


def _vocabulary(passage: Passage, reference: Reference, writer: int | None) -> float:
    """Another kind of text has stock words of its own, while a distinctive style needs none."""
    tally, in_reference = passage.tally, writer is not None
    counted = (tally.uses > 1) & (family_of(tally.features) == SUBJECT)
    moments = reference.moments(reference.rows(tally.features[counted]))
    rarity = np.log((moments.writers - in_reference + 1) / (moments.users - in_reference + 1))
    return float(np.sqrt(tally.uses[counted] - 1) @ rarity[:, 0])
