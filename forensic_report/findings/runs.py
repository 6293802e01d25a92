"""What a report discloses of earlier runs. It is kept out of the findings, which depend on the inputs alone."""

from forensic_report.core.records import Record
from forensic_report.findings import Conclusion


class EarlierRun(Record):
    time: str
    case_file: str
    inputs: str
    settings: dict[str, str]
    conclusions: list[Conclusion] | None = None
    finished: bool = False


class RunHistory(Record):
    earlier: list[EarlierRun]
    broken_at: list[int]
