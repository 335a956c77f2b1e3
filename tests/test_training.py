"""The renderer, self-labelling and the trainer, with no data set and no network."""

import socket
from dataclasses import replace

import numpy as np
import pytest
from drawing import dial

from baseline import Reader, read
from baseline.benchmarks.photos import FilePhoto
from baseline.benchmarks.question import Question
from baseline.benchmarks.scalebench import ChoiceLabel
from baseline.labels import load_labels
from baseline.synthetic import generate
from baseline.synthetic.cases import appearances, generate_cases
from baseline.synthetic.registry import KINDS
from baseline.training.label_folder import label_dataset
from weights import DECADES, DIGITS, GEOMETRY, HANDS, LEVELS, READOUTS, SHIPPED, TEXT, THINGS, Weights


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    connect = socket.socket.connect

    def only_between_processes(self, address):
        assert self.family == socket.AF_UNIX, f"opened a connection to {address}"
        connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", only_between_processes)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "empty"))


@pytest.mark.parametrize("design", ["dial", "clock", "level", "length", "digital", "composite"])
def test_drawn_values_are_what_the_reader_sees(design):
    names = [name for name in appearances() if KINDS[name].design == design]
    assert np.array_equal(generate(names[0], 0).pixels, generate(names[0], 0).pixels)
    questions = [case.question for case in generate_cases(max(12, 2 * len(names)), 0, names)]
    assert np.mean([one.label.judge(read(one.image.load(), one.text).answer).correct for one in questions]) >= 1 / 3


@pytest.fixture
def labelled(tmp_path):
    rows = []
    for number, (pointer, told) in enumerate([(2, 4.0), (1, 9.0)]):  # the second value is wrong
        dial("0 2 4 6 8 10", pointer, unit="bar").save(path := tmp_path / f"{number}.png")
        rows.append(
            Question(number, "In bar?", FilePhoto(path), ChoiceLabel("gauge", (told, told + 0.4), told), "needle")
        )
    return label_dataset(rows, Reader(), tmp_path / "labels"), tmp_path / "labels"


def test_only_a_parse_that_gives_the_value_becomes_labels(labelled):
    outcomes, folder = labelled
    assert outcomes == {"labelled": 1, "not agreed": 1}
    ((parts,),) = [row.instruments for row in load_labels(folder)]
    assert sorted(text.best for text in parts.texts) == ["0", "10", "2", "4", "6", "8", "bar"]
    assert parts.pointers[0].direction == pytest.approx([-0.454, -0.891], abs=0.02)


def test_a_run_resumes_exactly_and_its_weights_load(labelled, tmp_path, monkeypatch):
    pytest.importorskip("torch", reason="needs the train extra")
    from baseline.training import trainer

    recipe = trainer.Recipe(5 / 60, str(SHIPPED), (str(labelled[1]),), batch=4, rate=0.05)  # 20 pictures

    def run(folder, stop_at=None):
        seconds = iter(range(stop_at or 100))  # a step takes a second, and the clock's end cuts the run off
        monkeypatch.setattr(trainer, "monotonic", lambda: next(seconds))
        trainer.train(recipe, folder, lambda line: None)

    run(tmp_path / "whole")
    monkeypatch.setattr(trainer, "SAVE_EVERY_S", 1.5)
    with pytest.raises(StopIteration):
        run(tmp_path / "cut", stop_at=4)
    run(tmp_path / "cut")
    assert Weights(tmp_path / "cut").checksum == Weights(tmp_path / "whole").checksum != Weights().checksum
    assert Reader(tmp_path / "whole").read(dial("0 2 4 6 8 10", 2)).value == pytest.approx(4, abs=0.1)
    with pytest.raises(ValueError, match="other settings"):
        trainer.train(replace(recipe, seed=1), tmp_path / "whole")
    with pytest.raises(ValueError, match="not empty"):
        trainer.train(recipe, SHIPPED)


@pytest.mark.parametrize(
    ("course", "changed"),
    [("ribbons", {HANDS, LEVELS}), ("things", {THINGS}), ("readouts", {READOUTS}), ("digits", {DIGITS, DECADES})],
)
def test_a_course_trains_its_own_networks_alone(course, changed, tmp_path):
    pytest.importorskip("torch", reason="needs the train extra")
    from baseline.training import trainer

    trainer.train(trainer.Recipe(0, str(SHIPPED)), tmp_path / "copy", lambda line: None)
    trainer.train(trainer.Recipe(1e-4, str(SHIPPED), batch=4, networks=course), tmp_path / "run", lambda line: None)
    before, after = Weights(tmp_path / "copy"), Weights(tmp_path / "run")
    assert {
        name
        for name in (GEOMETRY, TEXT, HANDS, LEVELS, THINGS, READOUTS, DIGITS, DECADES)
        if before.read(name) != after.read(name)
    } == changed


def test_a_share_of_nothing_writes_the_starting_weights(tmp_path):
    pytest.importorskip("torch", reason="needs the train extra")
    from baseline.training import trainer

    for name, minutes in [("copy", 0), ("run", 1e-4)]:
        trainer.train(trainer.Recipe(minutes, str(SHIPPED), batch=4, share=0), tmp_path / name, lambda line: None)
    assert Weights(tmp_path / "run").read(GEOMETRY) == Weights(tmp_path / "copy").read(GEOMETRY)


def test_kernels_do_not_outgrow_float16():
    torch = pytest.importorskip("torch", reason="needs the train extra")
    from baseline.training.optimiser import Optimiser

    layers = torch.nn.Sequential(torch.nn.Conv2d(4, 8, 3, bias=False), torch.nn.BatchNorm2d(8))
    optimiser, kernel = Optimiser(layers), layers[0].weight
    size = kernel.norm().item()
    for _ in range(100):
        kernel.grad = -kernel.detach()
        optimiser.step(torch.ones(()))
    assert kernel.norm().item() == pytest.approx(size, rel=1e-3)


def test_our_ctc_loss_is_torchs():
    torch = pytest.importorskip("torch", reason="needs the train extra")
    from baseline.training.losses import ctc_loss

    logs = torch.randn(4, 8, 5, generator=torch.Generator().manual_seed(0)).log_softmax(-1)
    characters = torch.tensor([[1, 1, 2, 0], [0, 0, 0, 0], [3, 3, 3, 3], [1, 2, 3, 4]])
    theirs = torch.nn.functional.ctc_loss(logs.transpose(0, 1), characters, [8] * 4, [3, 0, 4, 4], reduction="none")
    assert ctc_loss(logs, characters).tolist() == pytest.approx(theirs.tolist(), rel=1e-5)


def test_a_replayed_picture_keeps_its_own_labels_and_is_drawn_once_for_several_showings():
    torch = pytest.importorskip("torch", reason="needs the train extra")
    from baseline.training.batches import Stack
    from baseline.training.replay import FIRST_BATCHES, Replay

    def chunks():
        for number in numbers:
            pixels = torch.zeros(2, 3, 8, 8, dtype=torch.uint8)
            pixels[..., number % 8] = 200
            yield (Stack(pixels, torch.full((2, 1), number % 8), torch.ones(2, 1)),)

    numbers = iter(range(1000))
    replay = Replay(chunks(), batch=2, repeats=5, device=torch.device("cpu"))
    for _ in range(20):
        replay.top_up()
        ((pixels, values, _),) = replay.draw(2)
        assert pixels.mean((1, 2)).argmax(1).tolist() == values[:, 0].tolist()
    assert next(numbers) == FIRST_BATCHES + 4
