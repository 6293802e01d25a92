"""A case's own files inside a bundle."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from forensic_report.bundle.opening import Bundle
from forensic_report.core.errors import InputError
from forensic_report.core.records import Record
from forensic_report.intake.checked_case import CheckedCase
from forensic_report.intake.readers.reading import RawFile, size_limit
from forensic_report.intake.readers.store import Listing, normal_name

INDEX = "data/index.json"


class Index(Record):
    """`files` says where each file is stored. `listings` says what each path in the case file stood for."""

    format_version: Literal[1] = 1
    case_file: str
    original_case_sha256: str
    files: dict[str, str]
    listings: dict[str, Listing]


def pack_inputs(checked: CheckedCase) -> dict[str, bytes]:
    case_file, files = checked.case_file, checked.materials.files
    contents = {case_file.path.name: case_file.raw.data} | {name: raw.data for name, raw in files.read.items()}
    places, taken = {}, set[str]()
    for name in contents:
        place = _storable(name)
        while place.casefold() in taken:
            place = place.replace("data/case/", "data/case/_", 1)
        places[name] = place
        taken.add(place.casefold())
    index = Index(
        case_file=case_file.path.name,
        original_case_sha256=case_file.original_sha256,
        files=places,
        listings=files.listings,
    )
    return {places[name]: content for name, content in contents.items()} | {
        INDEX: index.model_dump_json(indent=1).encode()
    }


def _storable(name: str) -> str:
    """A name that stays inside the bundle, and that every system and every BagIt tool takes literally."""
    parts = ("parent" if part == ".." else part for part in unicodedata.normalize("NFC", name).split("/"))
    return "data/case/" + "/".join(re.sub(r'[\x00-\x1f%\\:*?"<>|\x85\u2028\u2029]|[. ]$', "_", part) for part in parts)


class BundleStore:
    """Answers as the expert's disk did. It cannot reach anything but the bundle, and files given to replace its own."""

    def __init__(self, bundle: Bundle, replaced: Mapping[str, RawFile] | None = None) -> None:
        self._bundle, self._replaced = bundle, replaced or {}
        try:
            self.index = Index.model_validate_json(bundle.read(INDEX))
        except ValidationError as error:
            remedy = "If a newer release made the bundle, upgrade; if not, get a whole copy."
            raise InputError(bundle.path, f"its {INDEX} cannot be read", remedy) from error

    def find(self, written: str) -> Listing:
        name = normal_name(written)
        if name in self.index.listings:
            return self.index.listings[name]
        # A changed setting may name one of the bundle's files or folders in a new way.
        inside = sorted(file for file in self.index.files if file == name or file.startswith(name + "/"))
        return Listing(name if name not in inside else name.rpartition("/")[0], inside, [])

    def read(self, name: str, most_bytes: int | None = None) -> RawFile:
        if name in self._replaced:
            return self._replaced[name]
        if name not in self.index.files:
            raise InputError(name, "the bundle has no such file", "Name one of the files in its data/index.json.")
        data = self._bundle.read(self.index.files[name], most_bytes or size_limit(Path(name)))
        return RawFile(Path(name), data)
