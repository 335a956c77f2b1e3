"""The `gaugereader` command."""

import io
import sys

import typer

from baseline.cli.ask import ask
from baseline.cli.compare import compare
from baseline.cli.diagnose import diagnose
from baseline.cli.export_grpo import export_grpo
from baseline.cli.label import label
from baseline.cli.predict import predict
from baseline.cli.read import BAD_INPUT, read
from baseline.cli.score import score
from baseline.cli.serve import serve
from baseline.cli.synth import synth
from baseline.cli.train import train

app = typer.Typer(
    help="Read measuring instruments in photos.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (read, predict, score, diagnose, compare, ask, serve, synth, label, train, export_grpo):
    app.command()(command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # units and file names may lie outside the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except (ValueError, OSError) as error:
        typer.echo(f"error: {error}", err=True)
        sys.exit(BAD_INPUT)
