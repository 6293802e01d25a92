"""The server, and who may talk to it."""

import secrets
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import waitress
from flask import Flask, Response, abort, render_template, request
from jinja2 import StrictUndefined

from forensic_report.core.errors import InputError, explaining_file_errors
from forensic_report.core.resources import TEMPLATES
from forensic_report.intake.readers.reading import MOST_MAILBOX_BYTES
from forensic_report.report.view import CaseView
from forensic_report.text import prose
from forensic_report.web import bundle_pages, court_pages, home_pages, run_pages, text_pages
from forensic_report.web.workspace import Workspace

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def create_app(cases: Path, token: str) -> Flask:
    app = Flask(
        __name__, template_folder=TEMPLATES, static_folder=TEMPLATES / "workbench/static", static_url_path="/static"
    )
    app.config.update(
        WORKSPACE=Workspace(cases), MAX_CONTENT_LENGTH=2 * MOST_MAILBOX_BYTES, MAX_FORM_MEMORY_SIZE=5_000_000
    )
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.filters |= {
        "view": CaseView,
        "counted": prose.counted,
        "upper_first": prose.upper_first,
    }
    for module in (home_pages, text_pages, court_pages, run_pages, bundle_pages):
        app.register_blueprint(module.pages)

    @app.before_request
    def admit() -> None:
        # The Host check stops a web page from reaching us through a name that it points at this machine.
        hosts = [f"{name}:{request.environ['SERVER_PORT']}" for name in ("127.0.0.1", "localhost")]
        host, given = request.headers.get("Host"), request.args.get("token", "")
        same_origin = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        if host not in hosts or not same_origin or not secrets.compare_digest(given.encode(), token.encode()):
            abort(403, "Open the address that `forensic-report serve` printed.")

    @app.url_defaults
    def carry_token(endpoint: str, values: dict[str, Any]) -> None:
        # A cookie would also be sent to every other server on this machine.
        values["token"] = token

    @app.after_request
    def restrict(response: Response) -> Response:
        if response.mimetype == "text/html":
            response.headers.setdefault("Content-Security-Policy", _POLICY)
        response.headers.update(
            {"Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
        )
        return response

    @app.errorhandler(InputError)
    @app.errorhandler(OSError)
    def explain(error: Exception) -> tuple[str, int]:
        return render_template("workbench/problem.html", problem=str(error)), 400

    return app


def serve(cases: Path, port: int, announce: Callable[[str], None]) -> None:
    token = secrets.token_urlsafe(24)
    with explaining_file_errors():
        app = create_app(cases, token)
        # Large uploads are spooled to disk, and case material stays in the cases folder.
        tempfile.tempdir = str(app.config["WORKSPACE"].private("uploads"))
    try:
        server: Any = waitress.create_server(
            app, host="127.0.0.1", port=port, max_request_body_size=2 * MOST_MAILBOX_BYTES
        )
    except OSError as error:
        raise InputError(f"port {port}", str(error.strerror), "Choose another with --port.") from error
    announce(f"http://127.0.0.1:{server.effective_port}/?token={token}")
    server.run()
