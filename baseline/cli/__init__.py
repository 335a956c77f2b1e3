"""The `gaugereader` command."""

import sys

import typer

from baseline.cli.train import train

app = typer.Typer(help="Read measuring instruments in photos.", no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.callback()(lambda: None)
for command in (train,):
    app.command()(command)


def main() -> None:
    try:
        app()
    except (ValueError, OSError) as error:
        typer.echo(f"error: {error}", err=True)
        sys.exit(2)
