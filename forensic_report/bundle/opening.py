"""Reading a bundle, a folder or a zip, as untrusted input: nothing is unpacked, and no link is followed."""

import hashlib
import os
import stat
import unicodedata
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from forensic_report.bundle.bag import MANIFEST, SEAL, TAG_MANIFEST
from forensic_report.core.errors import InputError

MOST_BYTES = 4_000_000_000
MOST_FILES = 200_000
_MOST_COMPRESSION = 200
_LANDMARKS = ("bagit.txt", MANIFEST, TAG_MANIFEST, SEAL)
_DAMAGED_ZIP = (BadZipFile, zlib.error, EOFError, RuntimeError)


class Bundle:
    """Only names found by listing it can be read, so no name inside a manifest or case file can lead outside."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.sizes: dict[str, int] = {}
        # Links, devices and second entries of one name: reported, and never opened.
        self.irregular: list[str] = []
        self._openers: dict[str, Callable[[], IO[bytes]]] = {}
        if path.is_dir():
            self._list_folder()
        elif path.is_file():
            self._list_zip()
        if not any(name in self.sizes for name in _LANDMARKS):
            raise InputError(path, "this is not a bundle", "Name the folder or zip that `forensic-report run` wrote.")

    def read(self, name: str, most_bytes: int = 1_000_000_000) -> bytes:
        if name not in self.sizes or self.sizes[name] > most_bytes:
            raise InputError(self.path, f"its {name} is missing or too large", "Get a whole copy of the bundle.")
        try:
            with self._openers[name]() as file:
                return file.read(self.sizes[name])
        except _DAMAGED_ZIP as error:
            raise InputError(self.path, f"its {name} is damaged", "Get a whole copy of the bundle.") from error

    def digest(self, name: str) -> str:
        try:
            with self._openers[name]() as file:
                return hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
        except _DAMAGED_ZIP:
            return "unreadable"

    def _add(self, name: str, size: int, regular: bool, opener: Callable[[], IO[bytes]]) -> None:
        # Some file systems store an accented name in another form.
        name = unicodedata.normalize("NFC", name)
        if regular and name not in self.sizes:
            self.sizes[name], self._openers[name] = size, opener
        else:
            self.irregular.append(name)
        if len(self.sizes) + len(self.irregular) > MOST_FILES:
            raise InputError(self.path, f"it holds more than {MOST_FILES:,} files", "Check that it is a bundle.")

    def _list_folder(self) -> None:
        for parent, folders, files in os.walk(self.path):
            for path in (Path(parent, name) for name in [*folders, *files]):
                status = path.lstat()
                if not stat.S_ISDIR(status.st_mode):
                    name = path.relative_to(self.path).as_posix()
                    self._add(name, status.st_size, stat.S_ISREG(status.st_mode), partial(_open_file, path))
        self._require_at_most(MOST_BYTES)

    def _list_zip(self) -> None:
        try:
            archive = ZipFile(self.path)
        except (*_DAMAGED_ZIP, ValueError):
            return
        members = [member for member in archive.infolist() if not member.is_dir()]
        # Zipping a folder puts its name before every file's.
        homes = (
            m.filename.removesuffix(mark) for m in members for mark in _LANDMARKS if m.filename.split("/")[-1] == mark
        )
        root = min(homes, key=len, default="")
        for member in members:
            name = member.filename.removeprefix(root) if member.filename.startswith(root) else f"../{member.filename}"
            self._add(
                name, member.file_size, not stat.S_ISLNK(member.external_attr >> 16), partial(archive.open, member)
            )
        self._require_at_most(min(MOST_BYTES, 50_000_000 + _MOST_COMPRESSION * self.path.stat().st_size))

    def _require_at_most(self, most_bytes: int) -> None:
        if (size := sum(self.sizes.values())) > most_bytes:
            raise InputError(self.path, f"it unpacks to {size:,} bytes, past the limit", "Check that it is a bundle.")


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")
