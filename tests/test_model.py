"""The language model: its files, and its figures on other processors."""

import os
import subprocess
import sys

import pytest
from support import command, small_case

from forensic_report.core.model_files import DIGESTS, VOCABULARY, WEIGHTS, model_folder


@pytest.mark.parametrize(("damage", "problem"), [("remove", "is missing"), ("alter", "has been altered")])
def test_a_missing_or_altered_model_stops_a_run_and_nothing_else(tmp_path, monkeypatch, demo, damage, problem):
    folder, case = tmp_path / "model", small_case(tmp_path / "case")
    folder.mkdir()
    (folder / WEIGHTS).symlink_to(model_folder() / WEIGHTS)
    if damage == "alter":
        (folder / VOCABULARY).write_bytes((model_folder() / VOCABULARY).read_bytes() + b" ")
    monkeypatch.setenv("FORENSIC_REPORT_MODEL", str(folder))
    result = command("run", case, "--out", tmp_path / "out")
    assert result.exit_code == 2 and problem in result.output and "forensic-report model --out" in result.output
    assert not (tmp_path / "out").exists()
    for arguments in (["check", case], ["verify", demo[1]], ["diff", demo[1], demo[1]]):
        assert command(*arguments).exit_code == 0


def test_one_command_makes_a_folder_that_serves_in_place_of_the_network(tmp_path, monkeypatch):
    assert command("model", "--out", tmp_path / "model").exit_code == 0
    monkeypatch.setenv("FORENSIC_REPORT_MODEL", str(tmp_path / "model"))
    assert model_folder() == tmp_path / "model"
    for file in DIGESTS:
        (tmp_path / "model" / file).unlink()


def test_the_findings_name_what_the_method_loads(demo):
    audit = demo[0].audit
    assert set(DIGESTS.values()) < set(audit.method.digests.values())
    assert {"engine.decision.SENTENCE_LIMIT", "engine.models.encoder_style.RIDGE"} < audit.fixed_values.keys()


def test_another_processors_arithmetic_and_thread_count_give_the_same_ratio():
    script = (
        "from engine_writers import *; from forensic_report import Engine;"
        "print(Engine({}, cache=False).compare(known(100, 1), write(100, 60), [known(101, 1)]).unbounded_log10_lr)"
    )
    usual = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    other = usual | {"OPENBLAS_CORETYPE": "Nehalem", "OPENBLAS_NUM_THREADS": "1"}
    first, second = (float(subprocess.check_output([sys.executable, "-c", script], env=env)) for env in (usual, other))
    assert first == pytest.approx(second, abs=0.00015)
