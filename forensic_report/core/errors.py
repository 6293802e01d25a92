"""The two ways in which work can stop."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class InputError(Exception):
    """The user can put this right. The message says where, what, and how."""

    def __init__(self, where: object, problem: str, remedy: str) -> None:
        super().__init__(where, problem, remedy)
        self.where, self.problem, self.remedy = str(where), problem, remedy

    def __str__(self) -> str:
        return f"{self.where}: {self.problem}. {self.remedy}"


class NotComputable(Exception):
    """A method cannot run on this material. The message becomes a stated reason in the findings."""


def suggest(typed: str, choices: Iterable[str]) -> str:
    """A remedy for a name that is not among `choices`."""
    known = list(choices)
    nearest = get_close_matches(typed.lower(), known, n=1)
    return f"Did you mean '{nearest[0]}'?" if nearest else f"Use one of: {', '.join(known)}."


@contextmanager
def explaining_file_errors() -> Iterator[None]:
    """A locked file or a full disk is for the user to put right, too."""
    try:
        yield
    except OSError as error:
        remedy = "Check the path, your permission to use it, and the free space on the disk."
        raise InputError(error.filename or "a file", error.strerror or str(error), remedy) from error
