"""A case file with its absolute paths replaced, so that nothing we store names a place on the expert's machine."""

import glob
import json
from pathlib import Path

from ruamel.yaml.nodes import ScalarNode

from forensic_report.intake.case.yaml_text import Location, parse_yaml


def without_absolute_paths(text: str, path: Path) -> tuple[str, dict[str, Path]]:
    """The new text, and the real folder behind each name that stands in for one."""
    folder, mounts = path.parent.resolve(), dict[Path, str]()
    changes = {}
    for location, node in parse_yaml(text, path).nodes.items():
        if isinstance(node, ScalarNode) and _names_a_file(location) and (named := _absolute(node.value)):
            if named.is_relative_to(folder):
                name = named.relative_to(folder).as_posix()
            else:
                base = next(parent for parent in [*named.parents, named] if not glob.has_magic(str(parent)))
                mounts.setdefault(base, f"elsewhere-{len(mounts) + 1}")
                name = f"{mounts[base]}/{named.relative_to(base).as_posix()}"
            changes[node.start_mark.index, node.end_mark.index] = json.dumps(name, ensure_ascii=False)
    for (start, end), replacement in sorted(changes.items(), reverse=True):
        text = text[:start] + replacement + "\n" * text[start:end].endswith("\n") + text[end:]
    return text, {name: base for base, name in mounts.items()}


def _absolute(written: str) -> Path | None:
    path = Path(written.strip())
    path = path.expanduser() if written.startswith("~/") else path
    return path if path.is_absolute() else None


def _names_a_file(location: Location) -> bool:
    keys = [part for part in location if isinstance(part, str)]
    if keys[:1] == ["known"]:
        return keys[2:] in ([], ["path"])
    if keys[:1] in (["questioned"], ["population"]):
        return keys[1:] in ([], ["path"])
    return keys in (["expert"], ["expert_profile"], ["templates"]) or keys[-1:] == ["file"]
