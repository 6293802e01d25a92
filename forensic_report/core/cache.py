"""Slow results, kept beside a case by their content and our version. Re-running a bundle never uses them.

A case's folder may come from the other side, so an entry is used only if it is signed with this user's own key.
"""

import hmac
import json
import os
import pickle
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_state_path

from forensic_report.core.digests import sha256
from forensic_report.core.output import write_file
from forensic_report.core.software import software

Result = TypeVar("Result")
MOST_BYTES = 1_000_000_000
_KEY_BYTES = _SIGNATURE_BYTES = 32


class Cache:
    """Without a folder it keeps nothing. An entry that is missing, damaged or cannot be written is only a miss."""

    def __init__(self, folder: Path | None = None) -> None:
        self._key = _private_key() if folder else b""
        # A link could lead `trim` to someone's own files.
        self._folder = folder if folder and len(self._key) == _KEY_BYTES and folder.resolve() == folder else None

    def get(self, key: Sequence[Any]) -> Any:
        if self._folder:
            with suppress(OSError):
                path = self._folder / _name(key)
                stored = memoryview(path.read_bytes())
                signature, content = stored[-_SIGNATURE_BYTES:], stored[:-_SIGNATURE_BYTES]
                if hmac.compare_digest(signature, self._sign(path, content)):
                    path.touch()
                    return pickle.loads(content)
        return None

    def put(self, key: Sequence[Any], value: Any) -> None:
        if self._folder:
            path, content = self._folder / _name(key), pickle.dumps(value, protocol=5)
            with suppress(OSError):
                if not path.is_symlink():
                    write_file(path, content + self._sign(path, content), replace=True)

    def remember(self, key: Sequence[Any], compute: Callable[[], Result]) -> Result:
        if (value := self.get(key)) is None:
            self.put(key, value := compute())
        return value

    def trim(self) -> None:
        """Past the limit, the entries that were used longest ago are deleted."""
        with suppress(OSError):
            entries = {path: path.lstat() for path in self._folder.iterdir()} if self._folder else {}
            room = MOST_BYTES
            for path in sorted(entries, key=lambda path: -entries[path].st_mtime_ns):
                if (room := room - entries[path].st_size) < 0:
                    path.unlink()

    def _sign(self, path: Path, content: bytes | memoryview) -> bytes:
        signature = hmac.new(self._key, path.name.encode(), "sha256")
        signature.update(content)
        return signature.digest()


def _name(key: Sequence[Any]) -> str:
    return sha256(json.dumps([software(), key]).encode())


def _private_key() -> bytes:
    with suppress(OSError):
        path = user_state_path("forensic-report") / "cache-key"
        # Logs of runs are kept in this folder too.
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError), open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as new:
            new.write(secrets.token_bytes(_KEY_BYTES))
        return path.read_bytes()
    return b""
