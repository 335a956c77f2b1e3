import io
import json
import subprocess
import sys

import numpy as np
import pyarrow.parquet as pq
import pytest
from PIL import ExifTags, Image
from typer.testing import CliRunner

from baseline.benchmarks import grpo
from baseline.benchmarks.datasets import load_dataset
from baseline.benchmarks.grpo import export_grpo, measurebench_reward
from baseline.cli import app

BAR = {"evaluator": ["interval_matching"], "evaluator_kwargs": ['{"interval": [4.2, 4.4], "units": ["bar"]}']}
RIGHT = "<think>Between 4\nand 5.</think>\nFinal Answer: 4.3 bar"


def encoded(kind="JPEG", mode="RGB", colour="red", **options):
    Image.new(mode, (40, 20), colour).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def exported(source, path, split=None):
    export_grpo(load_dataset(source, split), path)
    return pq.read_table(path).to_pydict()


@pytest.mark.parametrize(
    ("completion", "reward"),
    [
        (RIGHT, 1),
        (f" {RIGHT}\n", 1),
        ("4.3 bar", 0.9),
        ("<think>unclosed Final Answer: 4.3 bar", 0.9),
        (f"Well. {RIGHT}", 0.9),
        ("<think>Final Answer: 4.3 bar</think>", 0.9),
        ("<think>4.3 bar</think>Final Answer: 5 bar", 0.1),
        ("<think></think>Final Answer: 4.3 psi", 0.1),
        ("", 0),
        pytest.param("<think>" + "</think>" * 2000, 0, id="repeats itself"),
        ([{"role": "assistant", "content": RIGHT}], 1),
        ([{"role": "assistant", "content": [{"type": "text", "text": RIGHT}]}], 1),
        ([{"role": "assistant", "reasoning_content": "Past 4.", "content": "Final Answer: 4.3 bar"}], 1),
        ([{"role": "assistant", "content": None}, {"role": "tool", "content": RIGHT}], 0),
    ],
)
def test_reward(completion, reward):
    assert measurebench_reward(prompts=["?"], completions=[completion], trainer_state=None, **BAR) == [reward]


def test_each_completion_has_its_own_label():
    dual = {"intervals": [[1, 2], [14, 29]], "units": [["bar"], ["psi"]]}
    clock = {"interval": ["10:08", "10:10"], "units": []}
    evaluators = ["multi_interval_matching"] * 2 + ["interval_matching"]
    answers = ["20 psi", "20 bar", "10:09"]
    assert measurebench_reward(answers, evaluator=evaluators, evaluator_kwargs=[dual, dual, clock]) == [0.9, 0, 0.9]
    with pytest.raises(ValueError, match="longer"):
        measurebench_reward(answers[:2], evaluator=evaluators, evaluator_kwargs=[dual, dual, clock])


def test_reward_needs_no_torch():
    code = "import sys, baseline.benchmarks.grpo; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("layout", ["flageval", "parquet"])
def test_export_keeps_photos_and_labels(layout, request, tmp_path, monkeypatch):
    monkeypatch.setattr(grpo, "ROW_GROUP_BYTES", 1)
    photos, output = [encoded(), encoded("PNG"), encoded(colour="blue")], tmp_path / "new/out.parquet"
    source = request.getfixturevalue(layout)(photos)
    columns = exported(source, output)
    assert [image["bytes"] for image in columns["image"]] == photos
    assert columns["prompt"][0][0]["content"].startswith("What is the reading?\nFirst reason between <think>")
    assert measurebench_reward([RIGHT, "4.3 bar", "9 bar"], **columns) == [1, 0.9, 0]
    assert pq.read_metadata(output).num_row_groups == 3
    assert [(q.id, q.label) for q in load_dataset(output)] == [(q.id, q.label) for q in load_dataset(source)]
    assert list(output.parent.iterdir()) == [output]


def test_scalebench_labels_become_intervals(scalebench, tmp_path):
    for name in ("pressure-gauge-1.jpg", "time-clock-1.jpg"):
        (scalebench / "Images" / name).write_bytes(encoded())
    columns = exported(scalebench, tmp_path / "out.parquet", "val")
    assert measurebench_reward(["22", "1.4", "15:00:30"], **columns) == [0.9] * 3
    assert measurebench_reward(["22.1", "1.6", "3:02"], **columns) == [0] * 3


def test_odd_photos_become_upright_rgb_jpegs(flageval, tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    photos = [encoded(exif=exif), encoded("HEIF"), encoded("PNG", "RGBA", (0, 0, 0, 0))]
    images = [
        Image.open(io.BytesIO(one["bytes"])) for one in exported(flageval(photos), tmp_path / "o.parquet")["image"]
    ]
    assert {(image.format, image.mode) for image in images} == {("JPEG", "RGB")}
    assert [image.size for image in images] == [(20, 40), (40, 20), (40, 20)]
    assert np.min(images[2]) == 255


@pytest.mark.parametrize(
    ("second", "fields", "name", "message"),
    [
        (b"broken", {}, "out.parquet", "2.jpg: not an image"),
        (None, {}, "out.parquet", "2.jpg: No such file"),
        (None, {"evaluator_kwargs": None}, "out.parquet", "has no labels"),
        (None, {}, "out.json", "must end in .parquet"),
    ],
)
def test_failed_export_leaves_nothing(second, fields, name, message, flageval, tmp_path):
    folder = flageval([encoded(), second], **fields)
    with pytest.raises(ValueError, match=message):
        exported(folder, tmp_path / name)
    assert list(tmp_path.iterdir()) == [folder]


def test_input_is_not_replaced(parquet):
    source = parquet([encoded()])
    before = source.read_bytes()
    with pytest.raises(ValueError, match="exists"):
        exported(source, source)
    assert source.read_bytes() == before


def test_command_says_what_it_left_out(flageval, tmp_path):
    folder, output = flageval([encoded()] * 2), tmp_path / "out.parquet"
    rows = json.loads((folder / "data.json").read_text())
    del rows[0]["evaluator_kwargs"]
    (folder / "data.json").write_text(json.dumps(rows))
    result = CliRunner().invoke(app, ["export-grpo", str(folder), "-o", str(output)], catch_exceptions=False)
    assert result.stdout == f"{output}: wrote 1 questions\n"
    assert result.stderr == "warning: questions left out for having no label: 1\n"
    assert pq.read_table(output)["question_id"].to_pylist() == ["2"]


def test_datasets_sees_an_image_column(flageval, tmp_path, monkeypatch):
    datasets = pytest.importorskip("datasets")
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    exported(flageval([encoded()]), output := tmp_path / "out.parquet")
    rows = datasets.load_dataset("parquet", data_files=str(output), split="train", cache_dir=str(tmp_path / "cache"))
    assert rows.features["image"] == datasets.Image()
    assert (rows[0]["image"].size, rows[0]["prompt"][0]["role"]) == ((40, 20), "user")
