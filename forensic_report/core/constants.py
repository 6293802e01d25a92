"""The numbers that the methods fix, gathered from their source so that no list of them can fall behind."""

import ast
import inspect
import math
from collections.abc import Iterator
from importlib import import_module
from pkgutil import walk_packages
from typing import Any

_ROOT = "forensic_report."


def constants(*names: str) -> dict[str, float]:
    """Every number under a public capitalised name in these modules and packages, keyed by its place."""
    found: dict[str, float] = {}
    for name in names:
        top = import_module(_ROOT + name)
        inside = (import_module(one.name) for one in walk_packages(getattr(top, "__path__", []), top.__name__ + "."))
        for module in (top, *inside):
            statements = (
                s for s in ast.parse(inspect.getsource(module)).body if isinstance(s, ast.Assign | ast.AnnAssign)
            )
            for node in (node for statement in statements for node in ast.walk(statement)):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and _is_constant(node.id):
                    found.update(_numbers(f"{module.__name__.removeprefix(_ROOT)}.{node.id}", vars(module)[node.id]))
    return found


def _is_constant(name: str) -> bool:
    return name.isupper() and not name.startswith("_")


def _numbers(name: str, value: Any) -> Iterator[tuple[str, float]]:
    if isinstance(value, int | float) and math.isfinite(value):
        yield name, value
    elif type(value) in (tuple, dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _numbers(f"{name}[{key}]", item)
