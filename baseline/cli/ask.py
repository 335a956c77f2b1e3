"""`gaugereader ask`."""

import json
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from baseline.cli.data import Dataset, DesignOption, SampleOption, Split, show_answers


def ask(
    dataset: Dataset,
    base_url: Annotated[str, typer.Option(metavar="URL", help="The endpoint, such as http://127.0.0.1:8000/v1.")],
    model: Annotated[str, typer.Option(metavar="NAME", help="The model's name at the endpoint.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The predictions file to write.")],
    split: Split = None,
    design: DesignOption = None,
    sample: SampleOption = None,
    options: Annotated[bool, typer.Option(help="Show ScaleBench's options, as its published scores do.")] = False,
    key_env: Annotated[str, typer.Option(metavar="NAME", help="The variable that holds the key.")] = "OPENAI_API_KEY",
    concurrency: Annotated[int, typer.Option(min=1, metavar="N", help="Requests in flight at once.")] = 4,
    retries: Annotated[int, typer.Option(min=0, metavar="N", help="For each request that may yet succeed.")] = 4,
    timeout: Annotated[float, typer.Option(min=0.01, metavar="SECONDS", help="For each attempt.")] = 300,
    max_tokens: Annotated[int | None, typer.Option(min=1, metavar="N", show_default="the endpoint's")] = None,
    temperature: Annotated[float | None, typer.Option(min=0, metavar="T", show_default="the endpoint's")] = None,
    extra: Annotated[str, typer.Option(metavar="JSON", help="Further fields for each request.")] = "{}",
    max_side: Annotated[int, typer.Option(min=1, metavar="PIXELS", help="Shrink larger images to this.")] = 2048,
    about: Annotated[str, typer.Option(metavar="TEXT", help="To record, such as the weights' checksum.")] = "",
) -> None:
    """Collect a VLM's answers from an OpenAI-compatible endpoint. Run it again to resume, or to retry failures."""
    if find_spec("openai") is None:
        raise ValueError("ask needs the extra 'vlm': in the project's folder, run pip install '.[vlm]'")
    from baseline.benchmarks.answers import FAILED_REQUEST
    from baseline.benchmarks.datasets import load_dataset
    from baseline.benchmarks.journal import journal_path
    from baseline.benchmarks.predict import predict_dataset
    from baseline.benchmarks.prompts import prompt
    from baseline.benchmarks.vlm import CUT_OFF, Vlm

    given = {"max_tokens": max_tokens, "temperature": temperature}
    vlm = Vlm(
        base_url,
        model,
        key_variable=key_env,
        settings={name: value for name, value in given.items() if value is not None} | _fields(extra),
        longest_px=max_side,
        retries=retries,
        timeout_s=timeout,
        about=", ".join(filter(None, [about, "sees the options" if options else "sees no options"])),
    )
    questions = load_dataset(dataset, split, labels=False, design=design, sample=sample)
    prompts = [replace(question, text=prompt(question, options)) for question in questions]
    if journal_path(output).exists():
        typer.echo(f"note: reusing answers from {journal_path(output)}; remove it to ask afresh", err=True)
    with show_answers("Asking", len(prompts)) as show:
        predictions = predict_dataset(prompts, vlm, output, workers=concurrency, on_answer=show, keep_journal=True)
    failed = sum(prediction.answer.startswith(FAILED_REQUEST) for prediction in predictions)
    answered = sum(bool(prediction.answer) for prediction in predictions) - failed
    typer.echo(f"{output}: answered {answered} of {len(predictions)} questions; failed requests: {failed}")
    if cut_off := sum(prediction.failure == CUT_OFF for prediction in predictions):
        typer.echo(f"warning: answers cut off at the token limit: {cut_off}; see --max-tokens", err=True)
    if failed and not answered:
        raise OSError("no request succeeded: check --base-url, --model and the key")
    if failed:
        typer.echo("note: run the same command again to retry the failed requests", err=True)


def _fields(extra: str) -> dict[str, Any]:
    try:
        return {**json.loads(extra)}
    except (ValueError, TypeError):
        raise ValueError('--extra must be a JSON object, such as {"reasoning_effort": "low"}') from None
