"""Someone else's bundle: verify, re-run, change a choice and compare. Its own review page is never served."""

import shutil
from io import BytesIO
from pathlib import Path

from flask import Blueprint, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from forensic_report.bundle.opening import Bundle
from forensic_report.bundle.verifying import verify
from forensic_report.core.errors import InputError
from forensic_report.core.output import write_folder
from forensic_report.jobs.diff import diff, load_findings
from forensic_report.report.rendering import render
from forensic_report.report.terminal import differences_in_words
from forensic_report.web.home_pages import home_page
from forensic_report.web.run_pages import next_bundle, numbered_bundles
from forensic_report.web.workspace import RECEIVED, beside_field, folder_name, unused, workspace

pages = Blueprint("bundles", __name__, url_prefix="/bundles")


def _zip(name: str) -> Path:
    return workspace().existing(RECEIVED, name, "bundle.zip")


@pages.post("/")
def receive() -> ResponseReturnValue:
    upload = request.files["bundle"]
    folder = unused(workspace().writable(RECEIVED), folder_name(Path(upload.filename or "").stem))
    write_folder(folder, {"bundle.zip": upload.read()})
    try:
        Bundle(folder / "bundle.zip")
    except InputError as error:
        shutil.rmtree(folder)
        return home_page(bundle=beside_field(error))
    return redirect(url_for(".show", name=folder.name), 303)


@pages.get("/<name>")
def show(name: str) -> ResponseReturnValue:
    bundle, key, runs = Bundle(_zip(name)), f"{RECEIVED}/{name}", numbered_bundles(RECEIVED, name)
    checked = verify(bundle, request.args.get("digest") or None)
    findings, comparison = None, []
    if not any(file == "findings.json" for _, file in checked.problems):
        findings = load_findings(bundle)
        comparison = list(differences_in_words(diff(bundle.path, _run(name, runs[0])))) if runs else []
    shown = {"verification": list(checked.in_words()), "passed": checked.passed, "comparison": comparison}
    return render_template(
        "workbench/bundle.html",
        name=name,
        key=key,
        job=workspace().jobs.state(key),
        findings=findings,
        runs=runs,
        **shown,
    )


@pages.post("/<name>")
def rerun(name: str) -> ResponseReturnValue:
    key, value = (request.form.get(field, "").strip() for field in ("setting", "value"))
    settings = {key: value} if key and "change" in request.form else {}
    workspace().jobs.start(
        f"{RECEIVED}/{name}", "rerun", bundle=_zip(name), out=next_bundle(RECEIVED, name), settings=settings
    )
    return redirect(url_for(".show", name=name), 303)


@pages.get("/<name>/report.pdf")
def report(name: str) -> ResponseReturnValue:
    return send_file(BytesIO(Bundle(_zip(name)).read("report.pdf")), as_attachment=True, download_name="report.pdf")


@pages.get("/<name>/<int:number>/comparison.pdf")
def comparison(name: str, number: int) -> ResponseReturnValue:
    pdf = render("differences.html", differences=diff(_zip(name), _run(name, str(number))))
    return send_file(BytesIO(pdf), download_name="comparison.pdf")


def _run(name: str, number: str) -> Path:
    return workspace().existing(RECEIVED, name, "runs", number)
