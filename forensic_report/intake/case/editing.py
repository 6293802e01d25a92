"""Changing a value in a case file, and keeping its comments and layout."""

from collections.abc import Sequence
from io import StringIO
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import LiteralScalarString


class _AllText(VersionedResolver):
    """As when a case is read, 007 and No stay as they were typed."""

    @property
    def versioned_resolver(self) -> dict[str, Any]:
        return {"": super().versioned_resolver[""]}


class EditableCase:
    def __init__(self, text: str) -> None:
        self._yaml = YAML()
        self._yaml.Resolver = _AllText
        self._yaml.preserve_quotes, self._yaml.width = True, 1_000_000
        self._yaml.indent(mapping=2, sequence=4, offset=2)
        self.data = self._yaml.load(text) or CommentedMap()

    def set(self, location: Sequence[str | int], value: Any) -> None:
        """None removes the key. A path written alone becomes `path:`, when something is set beside it."""
        *parents, last = location
        holder = self.data
        for key in parents:
            holder = self.mapping(holder, key) if not isinstance(_get(holder, key), list) else holder[key]
        if value is not None:
            holder[last] = LiteralScalarString(value) if isinstance(value, str) and "\n" in value else value
        elif _get(holder, last) is not None:
            del holder[last]

    @staticmethod
    def mapping(holder: Any, key: str | int) -> Any:
        value = _get(holder, key)
        if not isinstance(value, dict):
            holder[key] = CommentedMap({"path": value} if value else {})
        return holder[key]

    @staticmethod
    def sequence(holder: Any, key: str) -> list[Any]:
        value = holder.get(key)
        if not isinstance(value, list):
            holder[key] = [value] if value else []
        return holder[key]

    def text(self) -> str:
        written = StringIO()
        self._yaml.dump(self.data, written)
        return written.getvalue()


def _get(holder: Any, key: str | int) -> Any:
    return holder.get(key) if isinstance(holder, dict) else holder[key]
