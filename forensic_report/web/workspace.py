"""The cases folder. Every path that the workbench touches comes from here."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from flask import abort, current_app

from forensic_report.core.errors import InputError
from forensic_report.core.output import write_file
from forensic_report.intake.case.editing import EditableCase
from forensic_report.intake.case.loading import MOST_CASE_BYTES
from forensic_report.intake.case.yaml_text import parse_yaml
from forensic_report.intake.files import CaseFiles
from forensic_report.intake.readers.store import WORKING_FOLDER, DiskStore
from forensic_report.text.prose import upper_first
from forensic_report.web.jobs import Jobs

RECEIVED = "received-bundles"
_EDITING = threading.Lock()


class Conflict(InputError):
    """The case file is no longer the one that the page was drawn from."""


class Workspace:
    def __init__(self, root: Path) -> None:
        root.mkdir(parents=True, exist_ok=True)
        self.root = root.resolve()
        self.jobs = Jobs(self.root, self.private("jobs"))

    def private(self, name: str) -> Path:
        folder = self.root / WORKING_FOLDER / name
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder

    def writable(self, *parts: str) -> Path:
        path = self.root.joinpath(*parts)
        return path if "\0" not in str(path) and path.resolve().is_relative_to(self.root) else abort(404)

    def existing(self, *parts: str) -> Path:
        path = self.writable(*parts)
        return path if path.exists() else abort(404)

    def case(self, name: str) -> "OpenCase":
        return OpenCase(self.existing(name, "case.yaml"), self.root)


class OpenCase:
    """A case file as it stands, finished or not."""

    def __init__(self, path: Path, root: Path) -> None:
        self.path, self.name = path, path.parent.name
        self.store = DiskStore(path.parent, within=root)
        self.files = CaseFiles(self.store)
        self._raw = self.store.read(path.name, MOST_CASE_BYTES)
        self.version = self._raw.sha256
        self.data: dict[str, Any] = parse_yaml(self._raw.text, path).data or {}
        if not isinstance(self.data, dict):
            raise InputError(path, "it is not a case file", "Correct it in a text editor.")

    @contextmanager
    def editing(self, version: str) -> Iterator[EditableCase]:
        """Saves when the block ends, unless it raised or the file has changed since `version`."""
        with _EDITING:
            self._require(version)
            editable = EditableCase(self._raw.text)
            yield editable
            text = editable.text()
            self._require(version)
            write_file(self.path, text.encode(), replace=True)

    def _require(self, version: str) -> None:
        if not version == self.version == self.store.read(self.path.name).sha256:
            remedy = "Nothing was saved. Check the page, which now shows the file as it is, and try again."
            raise Conflict(self.path.name, "the case file was changed elsewhere", remedy)


def workspace() -> Workspace:
    return current_app.config["WORKSPACE"]


def folder_name(title: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", title.lower()))[:60].strip("-") or "untitled"


def unused(folder: Path, stem: str, suffix: str = "") -> Path:
    names = (f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}" for number in count(1))
    return next(folder / name for name in names if not (folder / name).exists())


def beside_field(error: InputError) -> str:
    return f"{upper_first(error.problem)}. {error.remedy}"
