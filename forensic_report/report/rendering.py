"""From records to a PDF. The worker process draws the charts while this one loads the layout library."""

from collections.abc import Callable, Mapping

from forensic_report.core import workers
from forensic_report.report.pdf import Page, import_weasyprint, to_pdf


def start_rendering(
    template: str,
    records: Mapping[str, object],
    overrides: Mapping[str, bytes] | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> Callable[[], bytes]:
    """Returns the function that finishes the PDF. The caller may do other work first."""
    progress("Drawing charts")
    page = workers.submit(_compose, template, records, overrides or {})

    def finish() -> bytes:
        import_weasyprint()
        composed = page.result()
        progress("Laying out the report")
        return to_pdf(composed, progress)

    return finish


def render(template: str, **records: object) -> bytes:
    return start_rendering(template, records)()


def _compose(template: str, records: Mapping[str, object], overrides: Mapping[str, bytes]) -> Page:
    from forensic_report.report.document import compose

    return compose(template, records, overrides)
