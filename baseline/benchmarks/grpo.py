"""MeasureBench's GRPO reward, and the parquet file whose columns it reads, both as TRL's GRPOTrainer takes them."""

import io
import json
import os
import re
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from PIL import ExifTags, Image

from baseline.benchmarks.measurebench import parse_label
from baseline.benchmarks.photos import Photo
from baseline.benchmarks.prompts import FINAL_ANSWER
from baseline.benchmarks.question import Benchmark, Question
from baseline.images import open_image
from baseline.synthetic.folder import MadePhoto, evaluator_fields

Completion = str | Sequence[Mapping[str, Any]]

ANSWER_WEIGHT, FORM_WEIGHT = 0.9, 0.1  # the paper's
# The paper's `<think>.*</think>.*Final Answer.*`; the atomic group keeps it linear on a model that repeats itself.
FORM = re.compile(r"\s*<think>(?>.*?</think>).*Final Answer", re.DOTALL)
THINK = "First reason between <think> and </think>."
IN_SECONDS = "Give the reading in seconds."  # MeasureBench's rule can't read "1min 5s"

ROW_GROUP_BYTES = 16 << 20  # of images: all that the export holds at once
TEXT_COLUMNS = ("evaluator", "evaluator_kwargs", "question_id", "question", "image_type", "design")
SCHEMA = pa.schema(
    [
        ("prompt", pa.list_(pa.struct([("role", pa.string()), ("content", pa.string())]))),
        ("image", pa.struct([("bytes", pa.binary()), ("path", pa.string())])),
        *((name, pa.string()) for name in TEXT_COLUMNS),
    ],
    # This is what makes `datasets` decode the column as images.
    metadata={"huggingface": json.dumps({"info": {"features": {"image": {"_type": "Image"}}}})},
)


def measurebench_reward(
    completions: Sequence[Completion], *, evaluator: Sequence[str], evaluator_kwargs: Sequence[Any], **_: Any
) -> list[float]:
    """For each completion, 0.9 if `score` would count it right, plus 0.1 if it thinks and then gives a final answer.

    Args:
        completions: Each is text, or a list of messages of which the assistant's last is judged.
        evaluator: MeasureBench's column of that name, with an entry for each completion.
        evaluator_kwargs: Likewise; objects or JSON strings.
    """
    labels = [parse_label(name, arguments) for name, arguments in zip(evaluator, evaluator_kwargs, strict=True)]
    return [
        ANSWER_WEIGHT * label.judge(text).correct + FORM_WEIGHT * bool(FORM.match(text))
        for text, label in zip(map(_text, completions), labels, strict=True)
    ]


def _text(completion: Completion) -> str:
    if isinstance(completion, str):
        return completion
    message = next((one for one in reversed(completion) if one.get("role", "assistant") == "assistant"), {})
    content = message.get("content") or ""
    if not isinstance(content, str):
        content = "".join(part.get("text") or "" for part in content)
    reasoning = message.get("reasoning_content")  # where TRL puts a thinking model's <think> block
    return f"<think>{reasoning}</think>{content}" if reasoning else content


def export_grpo(questions: Iterable[Question], path: Path) -> int:
    """Write the labelled questions to a new parquet file, whole or not at all, and return how many there are."""
    labelled = [question for question in questions if question.label is not None]
    if not labelled:
        raise ValueError("the data set has no labels, and the reward needs them")
    if path.suffix.lower() != ".parquet":
        raise ValueError(f"{path}: the output's name must end in .parquet")
    _check_free(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".grpo-", dir=path.parent) as folder:
        draft = Path(folder) / "draft"
        _write(map(_row, labelled), draft)
        _check_free(path)  # it may have appeared meanwhile
        draft.replace(path)
    return len(labelled)


def _check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise ValueError(f"{path} exists: remove it or name another file")


def _write(rows: Iterable[dict[str, Any]], path: Path) -> None:
    with pq.ParquetWriter(path, SCHEMA, use_dictionary=False, write_statistics=False) as writer:
        group: list[dict[str, Any]] = []
        size = 0
        for row in rows:
            if size >= ROW_GROUP_BYTES:
                writer.write_table(pa.Table.from_pylist(group, SCHEMA))
                group, size = [], 0
            group.append(row)
            size += len(row["image"]["bytes"])
        writer.write_table(pa.Table.from_pylist(group, SCHEMA))


def _row(question: Question) -> dict[str, Any]:
    label = evaluator_fields(question.label)
    timed = question.benchmark == Benchmark.SCALEBENCH and question.type == "stopwatch"
    request = " ".join([IN_SECONDS] * timed + [THINK, FINAL_ANSWER])
    return {
        "prompt": [{"role": "user", "content": f"{question.text}\n{request}"}],
        "image": {"bytes": _portable(question.image), "path": None},
        "evaluator": label["evaluator"],
        "evaluator_kwargs": json.dumps(label["evaluator_kwargs"], ensure_ascii=False),
        "question_id": question.id,
        "question": question.text,
        "image_type": question.type,
        "design": question.design,
    }


def _portable(photo: Photo) -> bytes:
    """The file itself if plain Pillow decodes it to the pixels that our reader sees, and else a JPEG of those."""
    try:
        content = photo.load()
        pixels = open_image(content)
    except (OSError, ValueError) as error:
        raise ValueError(f"{photo.name}: {getattr(error, 'strerror', None) or error}") from error
    with Image.open(io.BytesIO(content)) as image:
        plain = image.format in ("JPEG", "PNG") and image.mode == "RGB" and not image.has_transparency_data
        if plain and image.getexif().get(ExifTags.Base.Orientation, 1) == 1:
            return content
    return MadePhoto.of(photo.name, pixels).content
