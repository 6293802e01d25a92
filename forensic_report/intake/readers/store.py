"""Where a case's files come from: the expert's disk, or a bundle. Files go by their path from the case file."""

import glob
import os
import posixpath
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

from forensic_report.core.errors import InputError
from forensic_report.intake.readers.reading import RawFile, read_file

# Our own folder beside a case file, which holds the log of runs and the cache.
WORKING_FOLDER = ".forensic-report"
_STRAY_NAMES = ("thumbs.db", "desktop.ini", "__macosx")


class Listing(NamedTuple):
    """What a file, folder or glob stands for, in name order. `root` is the folder that holds it all."""

    root: str
    names: list[str]
    strays: list[str]


class Store(Protocol):
    def find(self, written: str) -> Listing: ...
    def read(self, name: str, most_bytes: int | None = None) -> RawFile: ...


def normal_name(written: str) -> str:
    return posixpath.normpath(written.replace("\\", "/"))


class DiskStore:
    """`mounts` gives the real place of each name that stands in for an absolute path. `within` confines it."""

    def __init__(self, folder: Path, mounts: Mapping[str, Path] | None = None, within: Path | None = None) -> None:
        self._folder, self._mounts, self._within = folder, mounts or {}, within

    def path(self, name: str) -> Path:
        first, _, rest = name.partition("/")
        path = self._mounts[first] / rest if first in self._mounts else self._folder / name
        if self._within and not path.resolve().is_relative_to(self._within):
            raise InputError(name, "it is outside the cases folder", "Copy it into the case's folder.")
        return path

    def read(self, name: str, most_bytes: int | None = None) -> RawFile:
        return read_file(self.path(name), most_bytes)

    def find(self, written: str) -> Listing:
        root = name = normal_name(written)
        if self.path(name).is_file():
            return Listing(posixpath.dirname(name), [name], [])
        while root.strip("/") and not self.path(root).is_dir():
            root = posixpath.dirname(root)
        folder = self.path(root)
        pattern = posixpath.relpath(name, root or ".")
        matches = glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207 (it skips hidden files, as shells do)
        inside = sorted(
            {file.relative_to(folder).as_posix() for match in matches for file in _files_in(folder / match)}
        )
        names = {normal_name(posixpath.join(root, path)): is_stray(path) for path in inside}
        return Listing(root, [n for n, stray in names.items() if not stray], [n for n, stray in names.items() if stray])


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]

    def stop(error: OSError) -> None:
        raise error

    walk = os.walk(path, onerror=stop, followlinks=True)
    return [
        Path(parent, name)
        for parent, _, names in walk
        for name in names
        if WORKING_FOLDER not in Path(parent).relative_to(path).parts
    ]


def is_stray(path: str) -> bool:
    """What operating systems and editors leave behind."""
    return any(n.startswith((".", "~$")) or n.endswith("~") or n.lower() in _STRAY_NAMES for n in path.split("/"))
