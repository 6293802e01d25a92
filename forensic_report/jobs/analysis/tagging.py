"""Tagging all of a case's texts: the slowest step for long ones, so it is shared between cores and remembered."""

import json
from collections.abc import Sequence
from itertools import islice

from forensic_report.core import workers
from forensic_report.core.cache import Cache
from forensic_report.core.digests import sha256
from forensic_report.core.software import software
from forensic_report.text.document import Document
from forensic_report.text.tagging import tag_sentences

# Below this, the helper would still be starting when the work was done.
_FEWEST_SENTENCES_TO_SHARE = 2_000


def tag_all(documents: Sequence[Document], cache: Cache) -> None:
    keys = [sha256(json.dumps([software(), document.plain_sentences]).encode()).encode() for document in documents]
    found, waiting = cache.get(keys), {}
    for document, key in zip(documents, keys, strict=True):
        if key in found:
            document.automatic_tags = json.loads(found[key])
        else:
            waiting[document] = key
    sentences = [sentence for document in waiting for sentence in document.plain_sentences]
    if len(sentences) < _FEWEST_SENTENCES_TO_SHARE:
        tagged = iter(tag_sentences(sentences))
    else:
        second_half = workers.submit(tag_sentences, sentences[len(sentences) // 2 :])
        tagged = iter(tag_sentences(sentences[: len(sentences) // 2]) + second_half.result())
    for document in waiting:
        document.automatic_tags = list(islice(tagged, len(document.sentences)))
    cache.put({key: json.dumps(document.automatic_tags).encode() for document, key in waiting.items()})
