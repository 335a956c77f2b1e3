"""`gaugereader synth`."""

from pathlib import Path
from typing import Annotated

import typer


def synth(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="A new or empty folder.")],
    count: Annotated[int, typer.Option("--count", "-n", min=1, metavar="N", help="How many pictures.")] = 100,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same files.")] = 0,
    appearance: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="What to draw; may be repeated.", show_default="all that training draws"),
    ] = None,
) -> None:
    """Generate a FlagEvalMM folder of pictures and questions, with each stage's true geometry."""
    from baseline.synthetic.cases import generate_cases
    from baseline.synthetic.folder import write_folder

    write_folder(output, generate_cases(count, seed, [name.replace("_", " ") for name in appearance or []]))
    typer.echo(f"{output}: wrote {count} questions")
