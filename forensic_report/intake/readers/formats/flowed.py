"""Mail sent as format=flowed (RFC 3676), in which a line that ends with a space goes on in the next."""

import re
from itertools import pairwise

from forensic_report.intake.readers.extraction import Builder, Extraction

_SIGNATURE_LINE = "-- "


def unflow(text: str, delete_space: bool) -> Extraction:
    builder, continued = Builder(), False
    lines = [_depth_and_content(line) for line in re.split(r"\r?\n", text)]
    for (depth, content), (next_depth, following) in pairwise([*lines, (-1, "")]):
        if not continued and depth:
            builder.add(">" * depth + " ")
        elif not continued and content.lstrip().startswith(">"):
            builder.add(" ", "space-stuffing")
        is_flowed = content.endswith(" ") and content != _SIGNATURE_LINE
        # A paragraph also ends at a change of depth, and before a signature or an empty line.
        continued = is_flowed and next_depth == depth and following not in ("", _SIGNATURE_LINE)
        builder.add(content[:-1] if is_flowed and delete_space else content)
        builder.add("" if continued or next_depth < 0 else "\n")
    return builder.finish("email")


def _depth_and_content(line: str) -> tuple[int, str]:
    """Quote marks are counted first, and then one stuffed space is removed."""
    content = line.lstrip(">")
    return len(line) - len(content), content.removeprefix(" ")
