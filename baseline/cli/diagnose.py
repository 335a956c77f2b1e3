"""`gaugereader diagnose`."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from baseline.cli.data import Dataset, DesignOption, SampleOption, Split
from baseline.cli.options import DetectorOption, OcrOption, PipelineOption, WeightsOption, WorkersOption, make_reader

SWEEP_HELP = (
    "tilt, rotation, blur, glare, occlusion, resolution, jpeg, appearance, domain or all. "
    "Can be repeated, and can name its levels: tilt=20,40."
)


def diagnose(
    dataset: Dataset,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the report.")],
    split: Split = None,
    design: DesignOption = None,
    sample: SampleOption = None,
    labels: Annotated[bool, typer.Option(help="Whether to use the labels that the data set has.")] = True,
    geometry: Annotated[bool, typer.Option(help="Whether to use its geometry labels too.")] = True,
    sweep: Annotated[list[str] | None, typer.Option(metavar="NAME", help=SWEEP_HELP)] = None,
    sweep_size: Annotated[int, typer.Option(min=1, metavar="N", help="Questions at each level of a sweep.")] = 100,
    seed: Annotated[int, typer.Option(metavar="S", help="For the sweeps' random choices.")] = 0,
    export: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A new folder for the swept sets, as FlagEvalMM folders.")
    ] = None,
    gallery: Annotated[int, typer.Option(min=0, metavar="N", help="The most failures to draw.")] = 300,
    weights: WeightsOption = None,
    pipeline: PipelineOption = "ours",
    detector: DetectorOption = None,
    ocr: OcrOption = None,
    workers: WorkersOption = None,
) -> None:
    """Show which stage failed on each question, and how accuracy falls away from the training domain."""
    from rich.console import Console
    from rich.progress import track

    from baseline.benchmarks.datasets import load_dataset
    from baseline.benchmarks.subsets import subset_name
    from baseline.diagnosis.findings import Finding, examine_all
    from baseline.diagnosis.page import ReportFolder
    from baseline.diagnosis.report import write_report
    from baseline.diagnosis.summaries import passing
    from baseline.diagnosis.swaps import with_truth
    from baseline.diagnosis.sweeps import parse_sweeps, run_sweeps
    from baseline.synthetic.folder import Case, check_unused

    folder, plan = ReportFolder(output), parse_sweeps(sweep or [])
    if export:
        if not plan:
            raise ValueError("--export writes the swept sets, so it needs --sweep")
        check_unused(export)
    questions = load_dataset(dataset, split, labels=labels, design=design, sample=sample)
    cases = with_truth(questions) if labels and geometry else [Case(question) for question in questions]
    reader, console = make_reader(weights, pipeline, detector, ocr, threads=1), Console(stderr=True)

    def examine(name: str, cases: Sequence[Case]) -> list[Finding]:
        found = examine_all(reader, cases, workers)
        done = list(track(found, name, len(cases), console=console, transient=True, disable=not sys.stderr.isatty()))
        stages = Counter(finding.blame.stage for finding in done if finding.blame)
        tally = "".join(f", {stage} {count}" for stage, count in stages.most_common())
        typer.echo(f"{name}: n {len(done)}, {passing(done)} {len(done) - stages.total()}{tally}")
        return done

    findings = examine("data set", cases)
    sweeps = list(run_sweeps(plan, cases, findings, examine, size=sweep_size, seed=seed, export=export))
    about = {"dataset": Path(dataset).resolve().name, "subset": subset_name(split, design, sample)}
    typer.echo(write_report(folder, findings, sweeps, about | {"reader": reader.description}, gallery))
