"""What `train` does around the training itself: its sources of labels, named appearances, and the check."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from drawing import dial
from typer.testing import CliRunner

from baseline import Reader
from baseline.benchmarks.datasets import load_dataset
from baseline.benchmarks.measurebench import Candidate, IntervalLabel
from baseline.cli import app
from baseline.labels import Part, load_labels
from baseline.synthetic import Assets, Chance
from baseline.synthetic.cases import generate_cases
from baseline.synthetic.folder import write_folder
from baseline.synthetic.scene import APPEARANCES
from baseline.training import check, fine_tuning, label_folder
from baseline.training.examples import Example, Renders
from baseline.training.recipe import Recipe, check_writable, named_appearances
from baseline.training.sources import open_source
from baseline.training.targets import make_targets
from detectors.layout import Coarse, Fine, Mid
from geometry.parts import Role
from weights import SHIPPED, Weights


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos")
    for number in range(5):
        dial("0 2 4 6 8 10", number + 0.5, unit="bar").save(folder / f"{number}.png")
    (folder / "readings.csv").write_text("".join(f"{number}.png;{2 * number + 1} bar\n" for number in range(5)))
    return folder


@pytest.mark.parametrize(
    ("name", "roles"), [("arabic clock", {Role.HOUR, Role.MINUTE}), ("wall thermometer", {Role.LEVEL})]
)
def test_other_instruments_label_themselves(name, roles, tmp_path):
    cases, reader = list(generate_cases(3, 0, [name])), Reader(threads=1)
    wrong = replace(cases[0].question, label=IntervalLabel((Candidate(-999, -998),)))
    assert label_folder.label_dataset([wrong], reader, tmp_path / "wrong") == {"not agreed": 1}
    assert label_folder.label_dataset([case.question for case in cases], reader, tmp_path / "right")["labelled"]
    for row in load_labels(tmp_path / "right"):
        (parts,), true = row.instruments, cases[int(row.image[:5])].truth[0]
        assert {pointer.role for pointer in parts.pointers} >= roles
        assert check.pointers_found(
            replace(true, pointers=[p for p in true.pointers if p.role in roles]), parts.pointers
        )
        assert (
            not true.ticks.turn
            or parts.region.reach(parts.ticks.turn.points[0] - true.ticks.turn.points[0] + parts.region.centre) < 0.3
        )


def test_labelling_resumes(photos, tmp_path):
    def interrupt(doing, share):
        raise KeyboardInterrupt

    questions, reader, shares = load_dataset(photos)[:2], Reader(threads=1), []
    with pytest.raises(KeyboardInterrupt):
        label_folder.label_dataset(questions, reader, tmp_path, interrupt)
    with pytest.raises(ValueError, match="not empty"):
        label_folder.label_dataset(questions[:1], reader, tmp_path)
    outcomes = label_folder.label_dataset(questions, reader, tmp_path, lambda _, share: shares.append(share))
    assert (outcomes, shares, len(load_labels(tmp_path))) == ({"labelled": 2}, [1], 2)


def test_a_synth_folder_is_complete_and_is_checked_by_its_values(tmp_path):
    write_folder(tmp_path, generate_cases(5, 0, ["hygrometer"]))
    taught, held = open_source(str(tmp_path)).parted()
    assert [row.complete for row in taught.labels] == [True] * 4
    assert [question.image.key in {row.image for row in taught.labels} for question in held.questions] == [False]


def test_classes_that_labels_lack_are_left_out_of_the_loss(tmp_path):
    (picture := dial("0 2 4 6 8 10", 2.5).resize((256, 256))).save(tmp_path / "a.png")
    (tmp_path / "a.txt").write_text("0 0.48 0.55 0.52 0.55 0.5 0.2\n")
    (tmp_path / "classes.txt").write_text("needle\n")
    (row,) = open_source(str(tmp_path)).labels
    assert Part.POINTER not in row.lacks
    example = Example(np.asarray(picture), row.instruments, False, row.unsure_regions, lacks=row.lacks)
    (values, fine), (_, mid), (_, coarse) = make_targets(example)
    assert values[Fine.POINTER].max() > 0.8 and fine[Fine.POINTER].all()
    assert not (
        fine[: Fine.POINTER].any() or mid[Mid.TEXT].any() or mid[Mid.PIVOT].any() or coarse[: Coarse.HEATS].any()
    )


def test_half_of_the_pictures_go_to_the_named_appearances():
    renders, chance = (
        Renders(Assets(), named_appearances(Recipe(1, None, appearances=("badge_dial", "ruler")))),
        Chance(0),
    )
    counts = Counter(renders.leaning(chance).only for _ in range(1000))
    shares = [counts[one] / 1000 for one in (None, APPEARANCES["badge dial"], APPEARANCES["ruler"])]
    assert shares == pytest.approx([0.5, 0.25, 0.25], abs=0.05)


@pytest.mark.parametrize(
    ("course", "name"),
    [
        ("geometry", "beaker"),
        ("ribbons", "compass"),
        ("things", "tape measure"),
        ("readouts", "oximeter"),
        ("digits", "oximeter"),
    ],
)
def test_every_course_draws_a_named_appearance(course, name):
    pytest.importorskip("torch", reason="needs the train extra")
    from baseline.training.examples import Photos
    from baseline.training.trainer import COURSES

    def draw(canvas, **shape):
        drawn.append(name)
        return APPEARANCES[name].draw(canvas, **shape)

    drawn, renders = [], Renders(Assets(), [replace(APPEARANCES[name], draw=draw, weight=0)])
    COURSES[course][2](renders, Photos([]), 0, 128, 12, 0)[0]
    assert drawn


@pytest.mark.parametrize(
    ("name", "pipeline", "message"),
    [
        ("sundial", "ours", "unknown appearance 'sundial'"),
        ("water meter", "ours", "choose readouts or digits"),
        ("beaker", "classic", "needle gauges only"),
    ],
)
def test_an_appearance_that_would_teach_nothing_is_refused(name, pipeline, message):
    with pytest.raises(ValueError, match=message):
        named_appearances(Recipe(1, None, appearances=(name,)), pipeline)


def test_nothing_is_written_among_weights(tmp_path):
    for folder in (SHIPPED / "mine", tmp_path, tmp_path / "mine"):
        with pytest.raises(ValueError, match="never written to"):
            check_writable(folder, str(tmp_path))


def test_a_run_is_interrupted_resumed_and_checked(photos, tmp_path, monkeypatch):
    pytest.importorskip("torch", reason="needs the train extra")
    from baseline.training import trainer

    def run(*more):
        options = ["-o", tmp_path / "run", "--labels", photos, "--appearance", "badge dial", "--minutes", 0.05]
        return CliRunner().invoke(app, list(map(str, ["train", *options, "--batch", 2, "--size", 64, *more])))

    def clock():
        if (second := next(seconds)) == 2:
            raise KeyboardInterrupt
        return second

    seconds = iter(range(100))
    monkeypatch.setattr(trainer, "monotonic", clock)
    monkeypatch.setattr(check, "NAMED_PICTURES", 1)
    monkeypatch.setattr(fine_tuning, "APPEARANCES", {"hygrometer": APPEARANCES["hygrometer"]})
    stopped = run()
    assert stopped.exit_code == 130 and "4 labelled" in stopped.output and "repeat the same command" in stopped.output
    assert Weights(tmp_path / "run").record.pictures == Weights().record.pictures + 2
    assert "check was true" in str(run("--no-check").exception)
    finished, table = run(), (tmp_path / "run" / "check.txt").read_text()
    assert table in finished.output and "trained on 6 pictures" in finished.output and "labelled" not in finished.output
    rows = [[cell.strip() for cell in line.split("|")[2:5]] for line in table.splitlines() if "| value" in line]
    assert [row[1] for row in rows] == ["1", "1", "2"] and rows[0][2].startswith("100.0")


def test_yolo_learns_nothing_of_a_class_that_labels_lack():
    torch = pytest.importorskip("torch", reason="needs the train extra")
    from baseline.training.classic import _without

    scores = torch.zeros(2, 2, 3, requires_grad=True)
    _without({"scores": scores}, torch.tensor([[True, False], [False, False]]))["scores"].sigmoid().sum().backward()
    assert scores.grad.any(dim=2).tolist() == [[False, True], [True, True]]
