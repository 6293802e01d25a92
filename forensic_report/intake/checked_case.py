"""A case with all its files read, ready to be analysed."""

from dataclasses import dataclass
from pathlib import Path

from forensic_report.core.digests import manifest, sha256
from forensic_report.core.errors import explaining_file_errors
from forensic_report.findings.court import CourtRecord
from forensic_report.intake.case.loading import CaseFile, load_case
from forensic_report.intake.court import read_court_part
from forensic_report.intake.materials import Materials, read_materials
from forensic_report.intake.overrides import read_overrides
from forensic_report.intake.readers.store import Store


@dataclass(frozen=True)
class CheckedCase:
    case_file: CaseFile
    materials: Materials
    court: CourtRecord
    overrides: dict[str, bytes]

    @property
    def inputs_sha256(self) -> str:
        """The digest of a manifest of the case file and every file that it names."""
        files = self.materials.files.read | {self.case_file.path.name: self.case_file.raw}
        return sha256(manifest({name: raw.sha256 for name, raw in files.items()}))


@explaining_file_errors()
def check(case: str | Path, within: Path | None = None) -> CheckedCase:
    """Validate a case file and read every file that it names, which must be `within` a folder if one is given.

    Raises InputError on bad input.
    """
    return read_case(*load_case(Path(case), within))


def read_case(case_file: CaseFile, store: Store) -> CheckedCase:
    materials = read_materials(case_file, store)
    return CheckedCase(
        case_file, materials, read_court_part(case_file, materials), read_overrides(case_file, materials.files)
    )
