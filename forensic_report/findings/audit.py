"""What is needed to repeat the analysis."""

from forensic_report.core.records import Figure, Record


class Check(Record):
    """`expected` is the published figure, unless `misprint` says why the paper's own data give another."""

    paper: str
    quantity: str
    published: Figure
    expected: Figure
    computed: Figure
    tolerance: Figure
    misprint: str | None
    passed: bool


class TestTally(Record):
    name: str
    run: int
    not_run: int


class Audit(Record):
    case_file: str
    case_sha256: str
    stored_case_sha256: str
    inputs_sha256: str
    other_files: dict[str, str]
    settings: dict[str, str]
    fixed_values: dict[str, float]
    software: dict[str, str]
    steps: list[str]
    tests: list[TestTally]
    selfcheck: list[Check]
