"""Recomputing a case from its bundle alone, as it was or with a change."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from forensic_report.bundle.inputs import BundleStore
from forensic_report.bundle.opening import Bundle
from forensic_report.bundle.run_log import LOG_IN_BUNDLE, private_log
from forensic_report.core import workers
from forensic_report.core.errors import InputError, explaining_file_errors, suggest
from forensic_report.core.output import require_unused
from forensic_report.findings.differences import Differences
from forensic_report.intake.case.editing import EditableCase
from forensic_report.intake.case.loading import MOST_CASE_BYTES, parse_case
from forensic_report.intake.case.yaml_text import parse_yaml
from forensic_report.intake.checked_case import read_case
from forensic_report.intake.readers.reading import RawFile, read_file
from forensic_report.jobs.analysis.whole_case import analyse
from forensic_report.jobs.diff import diff, load_findings
from forensic_report.jobs.run import Progress, bundle_files, write_bundle


@explaining_file_errors()
def rerun(
    bundle: str | Path,
    out: str | Path,
    settings: Mapping[str, str] | None = None,
    exhibits: Mapping[str, Path] | None = None,
    use_templates: bool = False,
    progress: Progress = lambda _: None,
    logs: Path | None = None,
) -> Differences:
    """Write a new bundle to `out`, and compare it with the old.

    `settings` maps keys such as word_rates.pool to values in YAML. `exhibits` maps names in the bundle to files
    that replace them. A firm's templates are someone else's code, and are run only if `use_templates` is set.
    A changed re-run is logged in the folder `logs`, or else in the user's own.
    """
    opened, out = Bundle(Path(bundle)), Path(out)
    require_unused(out)
    if out.resolve().is_relative_to(opened.path.resolve()):
        raise InputError(out, "this is inside the bundle", "Name a folder outside it.")
    load_findings(opened)
    progress("Reading the case from the bundle")
    store = BundleStore(opened, {name: read_file(path) for name, path in (exhibits or {}).items()})
    for name in (exhibits or {}).keys() - store.index.files.keys():
        raise InputError(name, "the bundle has no such file", suggest(name, store.index.files))
    case = store.read(store.index.case_file, MOST_CASE_BYTES)
    case_file = parse_case(_changed(case, settings)) if settings else parse_case(case, store.index.original_case_sha256)
    workers.start()
    checked, log = read_case(case_file, store), opened.read(LOG_IN_BUNDLE)
    if checked.overrides and not use_templates:
        progress("Leaving out the bundle's own templates, so the PDF will differ; --use-templates runs them")
        checked = replace(checked, overrides={})
    if settings or exhibits:
        with private_log(log, beginning=log, folder=logs).recording(checked) as logged:
            findings = analyse(checked, progress, cache=False)
            logged.concluded(findings.conclusions)
            write_bundle(out, bundle_files(checked, findings, logged.log, progress))
    else:
        write_bundle(out, bundle_files(checked, analyse(checked, progress, cache=False), log, progress))
    return diff(bundle, out)


def _changed(case: RawFile, settings: Mapping[str, str]) -> RawFile:
    parse_case(case)
    editable = EditableCase(case.text)
    for key, value in settings.items():
        location = [int(part) if part.isdecimal() else part for part in key.split(".")]
        try:
            editable.set(location, parse_yaml(value, Path(key)).data)
        except (TypeError, IndexError):
            raise InputError(
                key, "the case file has no such place", "Number a list's entries from 0: known.Ann.0.path."
            ) from None
    return RawFile(case.path, editable.text().encode())
