"""Commands on the methods themselves."""

import sys
from pathlib import Path
from typing import Any

import click

from forensic_report.cli.common import PATH, out_option
from forensic_report.core.errors import explaining_file_errors


@click.command()
@click.argument("sources", nargs=-1, required=True)
@out_option
@click.option("--habit", help="What to count in texts, such as short-words or 'short-words + initial-vowel'.")
@click.option("--word", "words", multiple=True, help="Count this word. Repeat for a list.")
@click.option("--undisputed", multiple=True, help="One person's undisputed text: a file, folder or glob.")
@click.option("--insert", is_flag=True, help="Set the shorter of two texts in the middle of the longer.")
@click.option("--unit", type=click.Choice(["sentences", "lines"]), default="sentences", show_default=True)
def redraw(sources: tuple[str, ...], out: Path, **options: Any) -> None:
    """Redraw a chart from an old cusum report, with its false-alarm rates.

    SOURCES are charted in order. Each is a text, or a CSV file with the columns `words` and `habit`.
    Add :FIRST-LAST to take a range of sentences, as in statement.txt:1-25.
    """
    from forensic_report.jobs.redraw import redraw as redraw_chart
    from forensic_report.report.wording import TEST_NAMES, rate, verdict_in_brief

    redrawn = redraw_chart(sources, out, **options)
    for verdict, by_chance in zip(redrawn.chart.verdicts[:-1], redrawn.alarms_by_chance, strict=False):
        click.echo(
            f"{TEST_NAMES[verdict.test]}: {verdict_in_brief(verdict)}. False alarms at a constant rate: "
            f"{rate(by_chance)}; in undisputed text: {rate(verdict.false_alarms)}."
        )
    click.echo(f"Wrote {out / 'report.pdf'}")


@click.command()
def selfcheck() -> None:
    """Recompute the source papers' published figures."""
    from forensic_report.jobs.selfcheck import selfcheck as recompute

    checks, paper = recompute(), None
    for item in checks:
        if item.paper != paper:
            paper = item.paper
            click.echo(f"\n{paper:<56}{'published':>10}{'computed':>11}")
        note = f"; the paper's data give {item.expected:g}: {item.misprint}" if item.misprint else ""
        result = "MISMATCH" if not item.passed else "misprint" if item.misprint else "ok"
        click.echo(f"  {item.quantity:<54}{item.published:>10g}{item.computed:>11.5g}  {result}{note}")
    failed = sum(not item.passed for item in checks)
    click.echo(f"\n{len(checks) - failed} of {len(checks)} figures reproduced.")
    sys.exit(1 if failed else 0)


@click.command()
@click.option("--out", type=PATH, metavar="DIR", help="Also copy it to a new folder, for a machine with no network.")
@explaining_file_errors()
def model(out: Path | None) -> None:
    """Fetch the language model if it is missing, and check it."""
    from forensic_report.core import model_files
    from forensic_report.core.output import require_unused, write_folder

    if out:
        require_unused(out)
    folder = model_files.model_folder()
    if out:
        write_folder(out, {file: (folder / file).read_bytes() for file in model_files.DIGESTS})
    click.echo(f"{model_files.NAME} is in {out or folder}, and matches its digests.")
    if out:
        click.echo(f"On the other machine, set {model_files.FOLDER_VARIABLE} to the path of a copy of this folder.")


COMMANDS = [redraw, selfcheck, model]
