"""Finds the files of a data set in any supported layout, and loads them as questions."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from baseline.benchmarks import distance, hub, measurebench, scalebench, spreadsheet
from baseline.benchmarks.photos import FilePhoto, ImageColumn, ParquetPhoto
from baseline.benchmarks.question import Question
from baseline.benchmarks.rows import Row, json_rows, parquet_rows
from baseline.benchmarks.splits import choose_split, parquet_splits
from baseline.benchmarks.subsets import subset


def load_dataset(
    source: str | Path,
    split: str | None = None,
    *,
    labels: bool = True,
    design: Sequence[str] | None = None,
    sample: int | None = None,
) -> list[Question]:
    """Load the questions of a data set in its own order, without reading any image.

    Args:
        source: A FlagEvalMM, ScaleBench, parquet or CSV folder, one of their files, or a name on the Hugging Face hub.
        split: Which split, if there are several.
        labels: Whether to load the labels that it has. Without them, a faulty label is no error.
        design: Keep only these designs.
        sample: Keep only so many of those, the same ones every time.
    """
    questions = []
    places: dict[str, str] = {}
    for file in _files(str(source), split):
        for row, question in _questions(file, labels):
            if question.id in places:
                raise ValueError(f"{row.place}: the id {question.id!r} is already used at {places[question.id]}")
            places[question.id] = row.place
            questions.append(question)
    if not questions:
        raise ValueError(f"{source}: the data set has no questions")
    return subset(questions, design, sample)


def split_names(path: Path) -> list[str]:
    """None, for a folder that is no data set."""
    return list(_splits(path))


def _files(source: str, split: str | None) -> list[Path]:
    path = Path(source)
    if name := hub.hub_name(source):
        path, split = hub.download(name, split)
    if not path.exists():
        raise FileNotFoundError(
            f"{source}: no such file or folder (for a data set on the Hugging Face hub, write {hub.PREFIX}OWNER/NAME)"
        )
    splits = _splits(path)
    return splits[choose_split(source, splits, split)]


def _splits(path: Path) -> dict[str, list[Path]]:
    """The files of each split."""
    if not path.is_dir():
        return {next(iter(parquet_splits([Path(path.name)])), path.stem): [path]}
    if (path / "data.json").is_file():
        return {path.resolve().name: [path / "data.json"]}
    if files := list(path.glob("Dataset/dataset/[!.]*.jsonl")):
        return {file.stem: [file] for file in files}
    if files := list(path.glob("*/data.json")):
        return {file.parent.name: [file] for file in files}
    if shards := parquet_splits(file.relative_to(path) for file in path.rglob("*.parquet")):
        return {name: [path / file for file in files] for name, files in shards.items()}
    return {file.stem: [file] for file in path.glob("[!.]*") if file.suffix.lower() in (".csv", ".tsv")}


def _questions(file: Path, labels: bool) -> Iterator[tuple[Row, Question]]:
    suffix = file.suffix.lower()
    if suffix in spreadsheet.SUFFIXES:
        yield from spreadsheet.questions(file, labels)
        return
    if suffix not in (".parquet", ".json", ".jsonl"):
        raise ValueError(f"{file}: not a data set: expected a folder, or a .csv, .parquet, .json or .jsonl file")
    column = ImageColumn(file)
    for number, row in enumerate(parquet_rows(file) if suffix == ".parquet" else json_rows(file)):
        with row.blamed():
            if suffix == ".parquet":
                benchmark = distance if "problem" in row.fields else measurebench
                question = benchmark.to_question(row, ParquetPhoto(column, number), labels)
            elif suffix == ".jsonl" and "question_id" not in row.fields:
                question = scalebench.to_question(row, file.absolute().parent.parent.parent / "Images", labels)
            else:
                question = measurebench.to_question(row, FilePhoto.under(file.parent, row.text("img_path")), labels)
        yield row, question
