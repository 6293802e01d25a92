"""The list of cases, and starting one."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from forensic_report.core.output import write_folder
from forensic_report.intake.case.editing import EditableCase
from forensic_report.web.workspace import RECEIVED, folder_name, unused, workspace

pages = Blueprint("home", __name__)


def home_page(**errors: str) -> tuple[str, int]:
    root = workspace().root
    cases = sorted(path.parent.name for path in root.glob("*/case.yaml"))
    received = sorted(path.parent.name for path in root.glob(f"{RECEIVED}/*/bundle.zip"))
    return render_template("workbench/home.html", cases=cases, received=received, errors=errors), 400 if errors else 200


@pages.get("/")
def home() -> ResponseReturnValue:
    return home_page()


@pages.post("/cases")
def start() -> ResponseReturnValue:
    title = " ".join(request.form.get("title", "").split())
    if not 0 < len(title) <= 200:
        return home_page(title="Give the case a title of up to 200 characters.")
    case = EditableCase(
        "# A forensic-report case file. Edit it here or in the workbench: each keeps the other's changes.\ntitle:\n"
    )
    case.set(["title"], title)
    folder = unused(workspace().root, folder_name(title))
    write_folder(folder, {"case.yaml": case.text().encode()})
    return redirect(url_for("texts.listing", name=folder.name), 303)
