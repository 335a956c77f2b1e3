import json
import pickle
import random
from collections import Counter
from fnmatch import fnmatch

import huggingface_hub
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baseline.benchmarks.datasets import load_dataset
from baseline.benchmarks.rows import json_rows

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["interval", "units"]), inner),
    max_leaves=6,
)


@pytest.fixture(autouse=True)
def hub(monkeypatch, tmp_path):
    """Stands in for the hub, which holds the files under `hub/`; lists the files that were fetched."""
    folder, fetched = tmp_path / "hub", []

    def files(name, repo_type):
        assert repo_type == "dataset"
        if not folder.exists():
            raise RuntimeError("no\nconnection")
        return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.*"))

    def snapshot(name, repo_type, allow_patterns):
        fetched.extend(file for file in files(name, repo_type) if fnmatch(file, allow_patterns))
        return str(folder)

    monkeypatch.setattr(huggingface_hub, "list_repo_files", files)
    monkeypatch.setattr(huggingface_hub, "snapshot_download", snapshot)
    return fetched


@pytest.mark.parametrize("file", ["", "data.json"])
def test_flageval_folder(flageval, file):
    (question,) = load_dataset(flageval([b"a"], img_path="img\\1.jpg") / file)
    assert (question.id, question.given_id, question.text) == ("1", 1, "What is the reading?")
    assert (question.design, question.type, question.label.interval()) == ("dial", "gauge", (4.2, 4.4))
    assert question.image.load() == b"a"


def test_three_fields_are_enough(tmp_path):
    (tmp_path / "data.json").write_text('[{"question_id": "a", "question": "?", "img_path": "a.jpg"}]')
    (question,) = load_dataset(tmp_path)
    assert (question.label, question.design, question.type) == (None, "unknown", "unknown")


def test_flageval_folder_of_splits(flageval, tmp_path):
    flageval([b"a"], "both/one")
    flageval([b"b"], "both/two")
    assert load_dataset(tmp_path / "both", "two")[0].image.load() == b"b"


@pytest.mark.parametrize(("file", "split"), [("", "val"), ("Dataset/dataset/val.jsonl", None)])
def test_scalebench(scalebench, file, split):
    first, second, clock = load_dataset(scalebench / file, split)
    assert (first.design, first.type, first.label.interval(), first.image.load()) == (
        "needle",
        "gauge",
        (18, 22),
        b"20",
    )
    assert (clock.id, clock.design, clock.label.interval()) == ("4", "clock", None)
    assert first.image.key == second.image.key != clock.image.key
    assert load_dataset(scalebench, "extra")[0].label is None


@pytest.mark.parametrize(("split", "problem"), [(None, "has several splits"), ("vall", "has no split 'vall'")])
def test_splits_are_listed(scalebench, split, problem):
    with pytest.raises(ValueError, match=f"{problem}; choose one with --split: extra, val"):
        load_dataset(scalebench, split)


def test_parquet_images_load_in_any_order(parquet):
    images = [bytes([number % 9]) for number in range(10)]
    questions = load_dataset(parquet(images, row_group_size=4))
    for row in [0, 0, 9, 3, 4, 2, 8, 5]:
        assert questions[row].image.load() == images[row]
    assert questions[0].image.key == questions[9].image.key != questions[1].image.key
    assert pickle.loads(pickle.dumps(questions[7])).image.load() == images[7]
    assert questions[0].label.interval() == (4.2, 4.4)


def test_parquet_images_are_streamed(parquet):
    size, count, generator = 100_000, 200, random.Random(0)
    path = parquet([generator.randbytes(size) for _ in range(count)], write_batch_size=1)
    before = pa.total_allocated_bytes()
    for question in load_dataset(path):
        assert len(question.image.load()) == size
        assert pa.total_allocated_bytes() - before < size * count / 3


@pytest.mark.parametrize("image", [b"a", {"bytes": b"a", "path": "other.png"}, {"bytes": None, "path": "a.png"}])
def test_distance(tmp_path, image):
    row = {"id": "a", "category": "2d_area", "problem": "Ratio?", "answer": 10.0, "image": image}
    pq.write_table(pa.Table.from_pylist([row]), tmp_path / "set.parquet")
    (tmp_path / "a.png").write_bytes(b"a")
    (question,) = load_dataset(tmp_path / "set.parquet")
    assert (question.text, question.design, question.label.ratio) == ("Ratio?", "2d_area", 10)
    assert question.image.load() == b"a"


@pytest.mark.parametrize("source", ["FlagEval/MeasureBench", "hf://datasets/someone/copy"])
@pytest.mark.parametrize("pattern", ["data/{}-0000{}-of-00002", "{}/train-0000{}-of-00002", "default/{}/000{}"])
def test_hub_fetches_the_shards_of_one_split(parquet, hub, source, pattern):
    for split, shard in [("real_world", 1), ("real_world", 0), ("synthetic_test", 0)]:
        parquet([b"a"], f"hub/{pattern.format(split, shard)}.parquet", prefix=f"{split}{shard}-")
    with pytest.raises(ValueError, match="several splits.*real_world.*synthetic_test"):
        load_dataset(source)
    assert [question.id for question in load_dataset(source, "real_world")] == ["real_world0-1", "real_world1-1"]
    assert hub == [f"{pattern.format('real_world', shard)}.parquet" for shard in (0, 1)]


def test_unreachable_hub():
    with pytest.raises(OSError, match="FlagEval/MeasureBench: could not be fetched.*no connection"):
        load_dataset("FlagEval/MeasureBench", "real_world")


@pytest.mark.parametrize("source", ["dta/meters", "meters", "missing/set.parquet"])
def test_a_mistyped_path_is_not_looked_for_on_the_hub(parquet, hub, source):
    parquet([b"a"], "hub/data/val.parquet")
    with pytest.raises(FileNotFoundError, match=f"{source}: no such file or folder"):
        load_dataset(source)
    assert hub == []


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("data.json", b"[]", "has no questions"),
        ("data.json", b'[\n{"a": 1},\n]', r"data.json, line \d, column \d+: not JSON"),
        ("data.json", b'[\n"\xb0C"]', "data.json, line 2: not valid UTF-8; save it as UTF-8"),
        ("data.json", b"// note\n[]", "data.json, line 1, column 1: not JSON near '// note"),
        ("data.json", b"[3]", "data.json, row 1: expected a JSON object, not 3"),
        ("data.json", b'[{"question_id": 1}]', 'data.json, row 1: "img_path" is missing'),
        ("val.jsonl", b'\n\n{"id": 1}', 'val.jsonl, line 3: "image" is missing'),
        ("set.parquet", b"text", "set.parquet: not a readable parquet file"),
        ("photo.jpg", b"\xff\xd8", "photo.jpg: not a data set"),
    ],
)
def test_bad_files(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=message):
        load_dataset(tmp_path / name)


def test_empty_folder(tmp_path):
    with pytest.raises(ValueError, match="not a data set: it has no data.json"):
        load_dataset(tmp_path)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"question_id": 7}, "row 2: the id '7' is already used at .*row 1"),
        ({"question_id": 1.5}, 'row 1: "question_id" must be text or a whole number'),
        ({"question": None}, 'row 1: "question" must be text'),
        ({"evaluator": "exact"}, "row 1: .* not 'exact'"),
        ({"evaluator_kwargs": "{"}, 'row 1: "evaluator_kwargs" is not JSON'),
        ({"evaluator_kwargs": {"interval": [1, 2]}}, 'must hold "interval" and "units"'),
        ({"evaluator_kwargs": {"interval": [1], "units": []}}, r"must be \[low, high\]"),
        ({"evaluator_kwargs": {"interval": ["4,2", 5], "units": []}}, "'4,2' is not a number"),
    ],
)
def test_bad_rows(flageval, fields, message):
    with pytest.raises(ValueError, match=message):
        load_dataset(flageval([b"a", b"b"], **fields))


def test_a_bad_label_is_no_error_when_labels_are_not_wanted(flageval):
    assert load_dataset(flageval([b"a"], evaluator="exact"), labels=False)[0].label is None


@pytest.mark.parametrize(
    ("folder", "split", "designs"),
    [
        ("scalebench", "val", {"needle": 231, "clock": 53, "other-dial": 73, "level": 140, "length": 79}),
        ("meters", None, {"composite": 90, "digital": 10}),
        ("distance", None, {"1d_length": 20, "1d_perimeter": 20, "2d_area": 20}),
    ],
)
def test_public_data_sets(data, folder, split, designs):
    questions = load_dataset(data / folder, split)
    assert Counter(question.design for question in questions) == designs
    assert questions[-1].image.load()
    for question in questions:
        if interval := question.label.interval():
            assert question.label.judge(f"{sum(interval) / 2:.9f} m³ mmHg").correct


@quick
@given(
    rows=st.lists(st.dictionaries(st.text(max_size=5), st.text(max_size=5), max_size=3), min_size=1, max_size=3),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]),
    separator=st.sampled_from([None, "\n", "\r\n", " \n\n"]),
)
def test_rows_survive_any_way_of_saving(tmp_path_factory, rows, encoding, separator):
    parts = [json.dumps(value, ensure_ascii=False) for value in (rows if separator else [rows])]
    path = tmp_path_factory.getbasetemp() / "saved.json"
    path.write_bytes((separator or "").join(parts).encode(encoding))
    assert [row.fields for row in json_rows(path)] == rows


@quick
@given(st.sampled_from(["question_id", "question", "img_path", "design", "evaluator", "evaluator_kwargs"]), json_values)
def test_any_field_loads_or_names_its_row(tmp_path_factory, field, value):
    row = {"question_id": 1, "question": "?", "img_path": "a", "evaluator": "interval_matching", field: value}
    path = tmp_path_factory.getbasetemp() / "odd.json"
    path.write_text(json.dumps([row]))
    try:
        assert len(load_dataset(path)) == 1
    except ValueError as error:
        assert str(error).startswith(f"{path}, row 1: ")
