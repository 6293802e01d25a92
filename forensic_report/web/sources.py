"""The entries of a case file that name texts, as the workbench lists and edits them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from flask import abort

from forensic_report.core.errors import InputError
from forensic_report.intake.case.editing import EditableCase
from forensic_report.intake.case.fields import as_list
from forensic_report.intake.case.loading import validate_section
from forensic_report.intake.case.sources import Source
from forensic_report.intake.exhibit import Exhibit
from forensic_report.intake.materials import prepare_source
from forensic_report.intake.senders import speakers
from forensic_report.web.workspace import OpenCase, beside_field


@dataclass
class Entry:
    """`role` is questioned, known or population. `number` counts within the role, or the known writer."""

    role: str
    writer: str | None
    number: int
    data: Any
    exhibits: list[Exhibit] = field(default_factory=list)
    speakers: list[str] = field(default_factory=list)
    problem: str | None = None

    @property
    def values(self) -> dict[str, Any]:
        return self.data if isinstance(self.data, dict) else {"path": self.data}

    def read(self, case: OpenCase) -> "Entry":
        """A problem is kept to be shown beside the entry."""
        try:
            source = validate_section(Source, self.data, case.path)
            opened = list(case.files.open(source, "", unzip=self.role == "population"))
            self.speakers = list(
                dict.fromkeys(name for *_, found in opened for name, _ in speakers(found).most_common())
            )
            if self.role != "population":
                self.exhibits = self.prepare(case)
        except InputError as error:
            self.problem = beside_field(error)
        return self

    def prepare(self, case: OpenCase) -> list[Exhibit]:
        source = validate_section(Source, self.data, case.path)
        return prepare_source(
            case.files, source, self.writer, "", "lines" if case.data.get("unit") == "lines" else "sentences"
        )

    def siblings(self, editable: EditableCase) -> list[Any]:
        return source_list(editable, self.role, self.writer)

    def editable(self, editable: EditableCase) -> Any:
        return editable.mapping(self.siblings(editable), self.number)

    def remove(self, editable: EditableCase) -> None:
        del self.siblings(editable)[self.number]
        if not self.siblings(editable):
            editable.set([self.role, self.writer] if self.writer else [self.role], None)


def source_list(editable: EditableCase, role: str, writer: str | None) -> list[Any]:
    return (
        editable.sequence(editable.mapping(editable.data, role), writer)
        if writer
        else editable.sequence(editable.data, role)
    )


def entries(case: OpenCase) -> Iterator[Entry]:
    known = case.data.get("known")
    groups = [("known", writer, own) for writer, own in known.items()] if isinstance(known, dict) else []
    for role, writer, own in [
        ("questioned", None, case.data.get("questioned")),
        *groups,
        ("population", None, case.data.get("population")),
    ]:
        yield from (Entry(role, writer, number, data) for number, data in enumerate(as_list(own or [])))


def entry_at(case: OpenCase, place: int) -> Entry:
    return next((entry for number, entry in enumerate(entries(case)) if number == place), None) or abort(404)
