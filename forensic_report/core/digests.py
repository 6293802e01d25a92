"""SHA-256 digests, and lists of them."""

import hashlib
from collections.abc import Mapping


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def manifest(digests: Mapping[str, str]) -> bytes:
    """In the form that `sha256sum -c` reads."""
    return "".join(f"{digest}  {name}\n" for name, digest in sorted(digests.items())).encode()
