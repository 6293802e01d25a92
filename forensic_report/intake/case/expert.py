"""The expert's own part of a case file. The software never supplies any of it."""

from typing import Annotated, Any

from pydantic import Field, model_validator

from forensic_report.intake.case.fields import Also, OneOrMore, Section, Text


class MarkdownText(Section):
    """Markdown, written in place or kept in a file."""

    text: Annotated[str, Field(max_length=200_000)] = ""
    file: Text | None = None

    @model_validator(mode="before")
    @classmethod
    def _text_alone(cls, value: Any) -> Any:
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = "\n".join(f"- {item}" for item in value)
        return {"text": value} if isinstance(value, str) else value


Markdown = Annotated[MarkdownText, Also("string", "array", "null")]
Line = Annotated[str, Field(max_length=200), Also("integer", "null")]


def _passage(heading: str) -> Any:
    return Field(MarkdownText(), title=heading)


class Expert(Section):
    """What stays the same from case to case."""

    name: Line = Field("", title="Name")
    address: Line = Field("", title="Address")
    field: Markdown = _passage("Field of expertise")
    qualifications: Markdown = _passage("Qualifications, experience and accreditation")
    publications: Markdown = _passage("Publications in the last ten years")
    testimony: Markdown = _passage("Testimony in the last four years")


class Court(Section):
    """What the expert says in this case."""

    name: Line = Field("", title="Court")
    case_number: Line = Field("", title="Case number")
    instructed_by: Line = Field("", title="Instructed by")
    date: Line = Field("", title="Date of the report")
    instructions: Markdown = _passage("Instructions")
    facts_assumed: Markdown = _passage("Facts given or assumed")
    facts_known: Markdown = _passage("Facts within the expert’s own knowledge")
    outside_expertise: Markdown = _passage("Matters outside the expert’s field")
    assistants: Markdown = _passage("Assistants, and who carried out the tests")
    others_opinions: Markdown = _passage("Other people’s opinions relied on")
    unused_material: Markdown = _passage("Material considered and not used")
    disclosure: Markdown = _passage("Matters bearing on reliability or impartiality")
    compensation: Markdown = _passage("Compensation")
    range_of_opinion: Markdown = _passage("The range of opinion")
    concluded: Markdown = _passage("Whether the opinion is concluded")
    literature: Markdown = _passage("Further literature")
    code_compliance: Markdown = _passage("Code of conduct or practice")
    duty_statement: Markdown = _passage("Duty to the court")
    declaration: Markdown = _passage("Declaration")
    statement_of_truth: Markdown = _passage("Statement of truth")


class Example(Section):
    file: Text
    quote: Text


class Observation(Section):
    heading: Annotated[str, Field(min_length=1, max_length=200)]
    text: Markdown
    examples: OneOrMore[Example] = []
