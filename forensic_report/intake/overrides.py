"""A firm's own templates, pictures and fonts."""

from forensic_report.core.errors import InputError
from forensic_report.intake.case.loading import CaseFile
from forensic_report.intake.files import CaseFiles

MOST_BYTES = 30_000_000
MOST_FILES = 100


def read_overrides(case_file: CaseFile, files: CaseFiles) -> dict[str, bytes]:
    """Each file's bytes, by its path within the templates folder."""
    if not case_file.case.templates:
        return {}
    root, names, _ = files.find(case_file.case.templates)
    if not 0 < len(names) <= MOST_FILES:
        problem = f"'{case_file.case.templates}' is not a folder of 1 to {MOST_FILES} files"
        raise InputError(case_file.where("templates"), problem, "Name the folder that holds only your templates.")
    return {name.removeprefix(root + "/"): files.read_support(name, MOST_BYTES).data for name in names}
