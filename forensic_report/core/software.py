"""Exactly which software is running."""

import hashlib
import platform
from functools import cache
from importlib.metadata import distribution, version
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from forensic_report.core.resources import PACKAGE, TEMPLATES

_PACKAGES = """forensic-report numpy scipy HanTa charset-normalizer lxml pypdfium2 olefile compressed-rtf cssselect2
    tinycss2 openpyxl tokenizers pyspellchecker py3langid pydantic markdown-it-py matplotlib jinja2 weasyprint"""


@cache
def software() -> dict[str, str]:
    """Whatever could change a figure or a page."""
    versions = {"Python": platform.python_version()} | {name: version(name) for name in _PACKAGES.split()}
    return versions | {"forensic-report source": _source_digest()}


def requirements() -> str:
    """Every package that we use, directly or not, in the form that pip installs from."""
    versions, waiting = dict[str, str](), [Requirement("forensic-report")]
    for wanted in waiting:
        if (name := canonicalize_name(wanted.name)) not in versions:
            package = distribution(name)
            versions[name] = package.version
            needs = map(Requirement, package.requires or ())
            waiting += [
                n for n in needs if not n.marker or any(n.marker.evaluate({"extra": e}) for e in {"", *wanted.extras})
            ]
    own = versions.pop("forensic-report")
    heading = f"# For forensic-report {own}, on Python {platform.python_version()}\n"
    return heading + "".join(f"{name}=={number}\n" for name, number in sorted(versions.items()))


def _source_digest() -> str:
    """Tells apart two checkouts that have one version number."""
    digest = hashlib.sha256()
    for folder, pattern in (
        (PACKAGE, "*.py"),
        (TEMPLATES, "*.html"),
        (TEMPLATES, "*.css"),
        (TEMPLATES, "*.js"),
    ):
        for path in sorted(folder.rglob(pattern), key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]
