"""The files of a case, each read and extracted once however often it is named."""

import posixpath
from collections.abc import Iterator

from forensic_report.core.errors import InputError
from forensic_report.findings.materials import SetAside
from forensic_report.intake.case.sources import Source
from forensic_report.intake.readers.extraction import Extraction
from forensic_report.intake.readers.layouts.dividing import declared_turns
from forensic_report.intake.readers.reading import RawFile, extract, files_in
from forensic_report.intake.readers.store import Listing, Store, is_stray, normal_name
from forensic_report.intake.senders import called, senders_of

MOST_FILES = 50_000


class CaseFiles:
    """What was listed and read is remembered, for the bundle."""

    def __init__(self, store: Store) -> None:
        self.listings: dict[str, Listing] = {}
        self.read: dict[str, RawFile] = {}
        self.support: dict[str, RawFile] = {}
        self._set_aside: dict[SetAside, None] = {}
        self._store = store
        self._extracted: dict[object, Extraction] = {}

    def find(self, written: str) -> Listing:
        name = normal_name(written)
        if name not in self.listings:
            self.listings[name] = self._store.find(name)
        return self.listings[name]

    def open(self, source: Source, where: str, unzip: bool = False) -> Iterator[tuple[str, RawFile, Extraction]]:
        """With `unzip`, a zip stands for the files in it, unless it is an exported chat."""
        _, names, strays = self.find(source.path)
        if not names:
            remedy = "Put the text there, or correct the path, which is relative to the case file."
            raise InputError(where, f"no exhibit was found at '{source.path}'", remedy)
        if len(names) > MOST_FILES:
            raise InputError(where, f"'{source.path}' holds more than {MOST_FILES:,} files", "Name fewer.")
        for name in strays:
            self.put_aside(name, "it is a hidden or system file")
        for name in names:
            for inner, raw in self._unzipped(name) if unzip else [(name, self._read(name))]:
                yield inner, raw, self._extract(inner, raw, source)

    def _unzipped(self, name: str) -> list[tuple[str, RawFile]]:
        if (members := files_in(self._read(name))) is None:
            return [(name, self.read[name])]
        for stray in filter(is_stray, members):
            self.put_aside(f"{name}/{stray}", "it is a hidden or system file")
        if all(map(is_stray, members)):
            raise InputError(self.read[name].path, "the zip holds no texts", "Add them, or remove it.")
        return [(f"{name}/{member}", raw) for member, raw in members.items() if not is_stray(member)]

    def _extract(self, name: str, raw: RawFile, source: Source) -> Extraction:
        key = (name, source.layout, source.columns)
        if key not in self._extracted:
            self._extracted[key] = extract(raw, source.layout, source.columns.model_dump(exclude_none=True))
        found = self._extracted[key]
        if source.speaker and source.layout == "auto" and not found.messages:
            # Naming a speaker whose label is there says that it is a transcript, however few its turns.
            divided = declared_turns(found, source.layout)
            return divided if divided and called(source.speaker, senders_of([divided])) else found
        return found

    def read_support(self, written: str, most_bytes: int, beside: str = "") -> RawFile:
        """A file that is part of the case but not an exhibit, such as a profile or a template."""
        name = normal_name(posixpath.join(posixpath.dirname(normal_name(beside)), written))
        if posixpath.isabs(name):
            raise InputError(beside, f"'{written}' is an absolute path", "Give it relative to this file.")
        self.support[name] = self._read(name, most_bytes)
        return self.support[name]

    def _read(self, name: str, most_bytes: int | None = None) -> RawFile:
        if name not in self.read:
            if name.encode(errors="replace").decode() != name:
                raise InputError(ascii(name), "the file's name is not valid Unicode", "Rename it.")
            self.read[name] = self._store.read(name, most_bytes)
        return self.read[name]

    def put_aside(self, file: str, reason: str) -> None:
        self._set_aside[SetAside(file=file, reason=reason)] = None

    @property
    def set_aside(self) -> list[SetAside]:
        return list(self._set_aside)
