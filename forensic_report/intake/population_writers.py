"""Who is who in a population: a writer is a person, however many files or addresses they have."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import takewhile

from forensic_report.intake.readers.extraction import Sender, plain_name
from forensic_report.intake.readers.layouts.speakers import ROLE

# What tells one of a person's files from the next: a number, a date, a letter or the kind of text.
_COUNTER = re.compile(
    r"(?:[ _.-]+(?:letter|e?mail|blog|post|text|doc|part|essay|statement|interview|sample|copy"
    r"|[a-z](?![a-z]))[ _.-]*\d*"
    r"|[ _.-]*\(\d+\)|[ _.-]+\d{4}-\d\d-\d\d|[ _.-]*(?<!\d)\d+)$",
    re.IGNORECASE,
)
_FEWEST_GROUPS = 5


def writers_by_place(files: Sequence[str], root: str) -> dict[str, str]:
    """A writer is a subfolder, or a file, or the files that share a name and differ by a counter."""
    paths = {file: file.removeprefix(root + "/").split("/") for file in files}
    # A zip, or a download, often wraps the writers' folders in one more.
    levels = zip(*(path[:-1] for path in paths.values()), strict=False)
    wrappers = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    if _holds_writers(paths.values(), wrappers, root):
        paths = {file: path[wrappers:] for file, path in paths.items()}
    stems = {file: posixpath.splitext(path[0])[0] for file, path in paths.items() if len(path) == 1}
    shortened = {file: _COUNTER.sub("", stem) or stem for file, stem in stems.items()}
    groups = Counter(shortened.values())
    # "ann-1, ann-2, bob-1, bob-2" are two people, but "writer-1, writer-2, writer-3" are three.
    is_grouped = len(groups) >= max(2, min(_FEWEST_GROUPS, max(groups.values(), default=0)))
    grouped = {file: name for file, name in shortened.items() if is_grouped and groups[name] > 1}
    return {file: grouped.get(file) or stems.get(file) or path[0] for file, path in paths.items()}


def _holds_writers(paths: Collection[list[str]], wrappers: int, root: str) -> bool:
    """A lone subfolder of files is one writer, unless it is a zip's own folder."""
    return root.lower().endswith(".zip") or any(len(path) > wrappers + 1 for path in paths)


def placed(sender: Sender, format: str, place: str) -> Sender:
    """The "A" or "Witness" of one transcript, or the owner of one phone, is not that of the next."""
    name = sender.short_name or sender.name
    is_label = len(name) <= 2 or not re.search(r"[^\W\d_]{3}", re.sub(r"(?i)the|phone", "", ROLE.sub("", name)))
    is_local = is_label and not sender.address and (format == "transcript" or bool(ROLE.search(name)))
    return Sender(f"{name} in {place}") if is_local else sender


def people(senders: Collection[Sender]) -> dict[Sender, str]:
    """One name for all the senders who are linked by an address or a full name."""
    leader: dict[str, str] = {}

    def find(key: str) -> str:
        while leader.setdefault(key, key) != key:
            leader[key] = leader[leader[key]]
            key = leader[key]
        return key

    for sender in sorted(senders):
        if sender.address and " " in (name := plain_name(sender.name)):
            # An address names the person, where there is one.
            first, second = sorted((find(sender.identity), find(name)), key=lambda key: ("@" not in key, key))
            leader[second] = first
    return {sender: find(sender.identity) for sender in senders}
