"""Progress for `label` and `train`: bars on a terminal, and plain lines anywhere else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

import typer

LINE_EVERY_S = 30
INTERRUPTED = 130


@contextmanager
def resumable_progress() -> Iterator[Callable[[str, float], None]]:
    """A meter for work that Ctrl-C may cut off, and the same command take up again."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress, TaskID

    tasks, shown = dict[str, TaskID](), dict[str, float]()
    bars = Progress(console=Console(stderr=True), redirect_stdout=sys.stdout.isatty())

    def bar(doing: str, share: float) -> None:
        if doing not in tasks:
            tasks[doing] = bars.add_task(escape(doing), total=1)
            bars.start()
        bars.update(tasks[doing], completed=share)

    def line(doing: str, share: float) -> None:
        if doing not in shown or monotonic() - shown[doing] > LINE_EVERY_S or share == 1:
            shown[doing] = monotonic()
            typer.echo(f"{doing}: {share:.0%}", err=True)

    try:
        yield bar if sys.stderr.isatty() else line
    except KeyboardInterrupt:
        print("Stopped. The work so far is saved: repeat the same command to resume.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    finally:
        if tasks:
            bars.stop()
