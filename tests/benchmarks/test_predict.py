import json

import pytest

from baseline.benchmarks.datasets import load_dataset
from baseline.benchmarks.predict import predict_dataset

IMAGES = [b"1", b"blank", b"3", b"4", b"5"]


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out/predictions.json"


@pytest.fixture
def journal(flageval, fake_reader, output):
    """The journal of a run over IMAGES that was interrupted after three answers."""
    answered = []

    def interrupt(question, prediction):
        answered.append(question)
        if len(answered) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        predict_dataset(load_dataset(flageval(IMAGES[:3])), fake_reader(), output, workers=1, on_answer=interrupt)
    assert not output.exists()
    return output.with_name("predictions.json.journal")


def answers(output):
    return [row["answer"] for row in json.loads(output.read_bytes())]


def test_every_question_gets_a_row(flageval, fake_reader, output):
    questions = load_dataset(flageval([b"4.3", b"blank", b"broken", None, b"crash", b"Error code: 1"]))
    predict_dataset(questions, fake_reader(), output)
    rows = json.loads(output.read_bytes())
    assert rows[0] == {
        "question_id": 1,
        "answer": "4.3",
        "confidence": 0.5,
        "failure": None,
        "system": "fake (weights 0123abcd)",
    }
    assert [row["answer"] for row in rows[1:]] == [""] * 5
    assert [row["failure"]["stage"] for row in rows[1:5]] == ["detect", "input", "input", "value"]
    assert list(output.parent.iterdir()) == [output]


@pytest.mark.parametrize("workers", [1, 4])
def test_rows_keep_their_order_and_the_reader_sees_only_image_and_question(parquet, fake_reader, output, workers):
    images, reader = [b"%d" % number for number in range(40)], fake_reader()
    predict_dataset(load_dataset(parquet(images)), reader, output, workers=workers)
    assert answers(output) == [image.decode() for image in images]
    assert sorted(reader.seen) == sorted((image, "What is the reading?") for image in images)


def test_images_are_not_loaded_far_ahead(flageval, fake_reader, output):
    folder = flageval([b"old"] * 8)

    def replace_last(question, prediction):
        (folder / "img/8.jpg").write_bytes(b"new")

    predict_dataset(load_dataset(folder), fake_reader(), output, workers=2, on_answer=replace_last)
    assert answers(output)[-1] == "new"


def test_resumes_from_a_journal_cut_at_any_byte(flageval, fake_reader, output, journal):
    questions, whole = load_dataset(flageval(IMAGES)), journal.read_bytes()
    predict_dataset(questions, fake_reader(), output.with_name("uninterrupted.json"))
    for length in [*range(0, len(whole), 11), len(whole) - 1, len(whole)]:
        journal.write_bytes(whole[:length])
        saved = sum(line in whole[:length] for line in whole.splitlines()[1:])
        reader = fake_reader()
        predict_dataset(questions, reader, output)
        assert len(reader.seen) == len(IMAGES) - saved
        assert output.read_bytes() == output.with_name("uninterrupted.json").read_bytes()
        assert not journal.exists()


def test_answers_after_a_torn_line_survive_a_second_interruption(flageval, fake_reader, output, journal):
    def interrupt(question, prediction):
        raise KeyboardInterrupt

    journal.write_bytes(journal.read_bytes()[:-5])
    questions, reader = load_dataset(flageval([b"9"])), fake_reader()
    with pytest.raises(KeyboardInterrupt):
        predict_dataset(questions, fake_reader(), output, on_answer=interrupt)
    predict_dataset(questions, reader, output)
    assert (reader.seen, answers(output)) == ([], ["9"])


@pytest.mark.parametrize(
    ("weights", "images", "fields", "reread"),
    [
        ("weights", IMAGES[:3], {}, []),
        ("other weights", IMAGES[:3], {}, IMAGES[:3]),
        ("weights", IMAGES[:3], {"question": "In psi?"}, IMAGES[:3]),
        ("weights", [b"7", b"blank", b"1"], {}, [b"7"]),
    ],
)
def test_only_answers_to_the_same_input_are_reused(
    flageval, fake_reader, output, journal, weights, images, fields, reread
):
    reader = fake_reader(weights)
    predict_dataset(load_dataset(flageval(images, **fields)), reader, output, workers=1)
    assert [image for image, _ in reader.seen] == reread
    assert answers(output) == [image.decode().replace("blank", "") for image in images]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("predictions.json", b"my notes"),
        ("predictions.json", b"\xff\xd8\xff\xe0"),
        ("predictions.json", b'{"settings": 1}'),
        ("predictions.json", b'[{"question_id": 1, "answer": "4", "img_path": "a.jpg"}]'),
        ("predictions.json.journal", b"my notes"),
    ],
)
def test_other_files_are_left_alone(flageval, fake_reader, output, name, content):
    output.parent.mkdir()
    output.with_name(name).write_bytes(content)
    reader = fake_reader()
    with pytest.raises(ValueError, match=f"{name} exists and is not a"):
        predict_dataset(load_dataset(flageval(IMAGES)), reader, output)
    assert [file.read_bytes() for file in output.parent.iterdir()] == [content]
    assert reader.seen == []


@pytest.mark.parametrize("content", [b"", b"[]", b'[{"question_id": "old", "answer": "4"}]'])
def test_old_predictions_are_replaced_only_by_a_finished_run(flageval, fake_reader, output, content):
    output.parent.mkdir()
    output.write_bytes(content)
    questions = load_dataset(flageval([b"1", b"2"]))
    with pytest.raises(KeyboardInterrupt):
        predict_dataset(questions, fake_reader(stop_at=b"2"), output)
    assert output.read_bytes() == content
    predict_dataset(questions, fake_reader(), output)
    assert answers(output) == ["1", "2"]
