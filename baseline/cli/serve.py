"""`gaugereader serve`."""

from typing import Annotated

from typer import Option

from baseline.cli.options import DetectorOption, OcrOption, PipelineOption, WeightsOption, WorkersOption, make_reader


def serve(
    host: Annotated[str, Option(help="The address to listen on. Whoever can reach it can use it.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="Another host name that clients may use. Repeatable.")
    ] = None,
    workers: WorkersOption = None,
    weights: WeightsOption = None,
    pipeline: PipelineOption = "ours",
    detector: DetectorOption = None,
    ocr: OcrOption = None,
) -> None:
    """Answer like a VLM at /v1/chat/completions, and serve a page that draws every stage of a reading."""
    try:
        import uvicorn

        from baseline.cli.server.app import make_app
    except ModuleNotFoundError as error:
        raise ValueError(f"serving needs {error.name}: install gaugereader with its 'serve' extra") from None

    reader = make_reader(weights, pipeline, detector, ocr, threads=1)
    uvicorn.run(make_app(reader, workers, [host, *(allow_host or [])]), host=host, port=port)
