"""Running a case, and getting its bundles."""

from io import BytesIO

from flask import Blueprint, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from forensic_report.bundle.opening import Bundle
from forensic_report.bundle.verifying import verify
from forensic_report.core.errors import InputError
from forensic_report.core.output import zipped
from forensic_report.intake.checked_case import check
from forensic_report.jobs import check as preview
from forensic_report.jobs.diff import load_findings
from forensic_report.web.workspace import RECEIVED, workspace

pages = Blueprint("runs", __name__)
# The review page runs its own script, in an origin of its own, with no way to send anything.
_REVIEW_POLICY = "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"


def numbered_bundles(*parts: str) -> list[str]:
    """Newest first."""
    found = (path.parent.name for path in workspace().existing(*parts).glob("runs/*/bagit.txt"))
    return sorted((name for name in found if name.isdecimal()), key=int, reverse=True)


def next_bundle(*parts: str) -> str:
    number = max(map(int, numbered_bundles(*parts)), default=0) + 1
    return str(workspace().writable(*parts, "runs", str(number)))


@pages.get("/cases/<name>/runs")
def listing(name: str) -> ResponseReturnValue:
    case, job = workspace().case(name), workspace().jobs.state(name)
    overview, problem = "", None
    try:
        overview = "" if job.running else "\n".join(preview.overview(check(case.path, within=workspace().root)))
    except InputError as error:
        problem = str(error).removeprefix(f"{case.path.parent}/")
    runs = numbered_bundles(name)
    latest = Bundle(workspace().existing(name, "runs", runs[0])) if runs else None
    shown = {"job": job, "overview": overview, "problem": problem, "runs": runs}
    checked = latest and verify(latest)
    findings = load_findings(latest) if latest and checked and checked.passed else None
    return render_template("workbench/runs.html", case=case, verification=checked, findings=findings, **shown)


@pages.post("/cases/<name>/runs")
def start(name: str) -> ResponseReturnValue:
    workspace().jobs.start(name, "run", case=workspace().case(name).path, out=next_bundle(name))
    return redirect(url_for(".listing", name=name), 303)


@pages.route("/job", methods=["GET", "POST"])
def job() -> ResponseReturnValue:
    jobs, key = workspace().jobs, request.args["key"]
    if request.method == "POST":
        jobs.cancel(key)
        folder, _, name = key.rpartition("/")
        return redirect(url_for("bundles.show" if folder == RECEIVED else ".listing", name=name), 303)
    state = jobs.state(key)
    return {"running": state.running, "steps": state.steps}


@pages.get("/files/<path:folder>/runs/<int:number>/<file>")
def download(folder: str, number: int, file: str) -> ResponseReturnValue:
    bundle = Bundle(workspace().existing(folder, "runs", str(number)))
    if file == "bundle.zip":
        content = zipped({name: bundle.read(name) for name in bundle.sizes}, "bundle")
        return send_file(
            BytesIO(content), as_attachment=True, download_name=f"{folder.rpartition('/')[2]}-{number}.zip"
        )
    if file not in ("report.pdf", "review.html"):
        abort(404)
    response = send_file(BytesIO(bundle.read(file)), download_name=file)
    if file == "review.html":
        response.headers["Content-Security-Policy"] = _REVIEW_POLICY
    return response
