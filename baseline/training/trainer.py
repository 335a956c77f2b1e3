"""One training run: for a wall-clock budget, and resumable."""

import copy
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from time import monotonic
from typing import Any

import cv2
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader

from baseline.benchmarks.predict import available_cores
from baseline.synthetic.assets import Assets
from baseline.training.batches import Batches
from baseline.training.capture import Captured
from baseline.training.digit_batches import DigitBatches
from baseline.training.examples import Photos, Renders
from baseline.training.export import export, starting_networks
from baseline.training.gradients import Gradients
from baseline.training.layers import Backbone
from baseline.training.losses import DigitLosses, Losses, ReadoutLosses, RibbonLosses, ThingLosses
from baseline.training.optimiser import Optimiser
from baseline.training.progress import Meter, unmetered
from baseline.training.readout_batches import ReadoutBatches
from baseline.training.recipe import OTHER_SETTINGS, STATE_FILE, Machine, Recipe, check_writable, named_appearances
from baseline.training.replay import Replay
from baseline.training.ribbon_batches import RibbonBatches
from baseline.training.thing_batches import ThingBatches
from weights import Training, Weights

SAVE_EVERY_S = 120
GPU_REPEATS = 12
FRESH_CHUNK = 24  # pictures that a worker hands over at once, when they are shown more than once
WARM_UP_STEPS = 40
MEAN_STEPS = 150  # the weights that are written are a running mean over about this many steps
STATISTICS_RATE = 0.02  # of batch normalisation: small batches of mixed pictures differ too much for the usual 0.1

Stream = Callable[[Renders, Photos, float, int, int, int], torch.utils.data.Dataset[Any]]
COURSES: dict[str, tuple[tuple[str, ...], type[nn.Module], Stream]] = {
    "geometry": (("geometry", "text"), Losses, Batches),
    "ribbons": (("hands", "levels"), RibbonLosses, RibbonBatches),
    "things": (("things",), ThingLosses, ThingBatches),
    "readouts": (("readouts",), ReadoutLosses, ReadoutBatches),
    "digits": (("digits", "decades"), DigitLosses, DigitBatches),
}


def _pace(step: int, progress: float) -> float:
    """Warm up, hold, then fall to nothing over the last 60% of the time."""
    return min((step + 1) / WARM_UP_STEPS, 1.0, 0.01 + (1 - progress) / 0.6)


def _floats(networks: nn.Module) -> list[Tensor]:
    return [tensor for tensor in networks.state_dict().values() if tensor.is_floating_point()]


class Run:
    """Training into a folder, which holds usable weights from the first save on."""

    def __init__(
        self, recipe: Recipe, folder: Path, machine: Machine, meter: Meter = unmetered, pipeline: str = "ours"
    ) -> None:
        check_writable(folder, recipe.start)
        self._meter, self._named = meter, named_appearances(recipe, pipeline)
        self.recipe, self.folder, self._file, self._machine = recipe, folder, folder / STATE_FILE, machine
        self._state = torch.load(self._file, map_location="cpu") if self._file.exists() else None
        if self._state and Recipe(**self._state["recipe"]) != recipe:
            raise ValueError(f"{folder} {OTHER_SETTINGS}")
        torch.manual_seed(recipe.seed)
        if machine.device == "cuda" and not torch.cuda.is_available():
            raise ValueError("--device cuda was asked for, but torch finds no GPU")
        self.device = torch.device("cuda" if machine.device != "cpu" and torch.cuda.is_available() else "cpu")
        self.on_gpu = self.device.type == "cuda"
        torch.backends.cuda.matmul.allow_tf32 = True

    @property
    def hardware(self) -> str:
        if self.on_gpu:
            return f"one {torch.cuda.get_device_name()}"
        cores = available_cores()
        return f"{cores} CPU core{'s' * (cores != 1)}"

    def _fresh(self, stream: Stream, size: int, first: int) -> Iterator[Any]:
        """Batches of this size, numbered from `first`."""
        recipe, cores = self.recipe, torch.get_num_threads()
        cv2.setNumThreads(0)
        fonts, backgrounds, cutouts, labels = (
            list(map(Path, paths)) for paths in (recipe.fonts, recipe.backgrounds, recipe.cutouts, recipe.labels)
        )
        renders = Renders(Assets(fonts, backgrounds, cutouts), self._named)
        batches = stream(renders, Photos(labels), recipe.photo_share, recipe.size, size, recipe.seed)
        workers = self._machine.workers or max(1, cores - 1 if self.on_gpu else cores // 3)
        return iter(DataLoader(batches, None, sampler=itertools.count(first), num_workers=workers, prefetch_factor=4))

    def _stepper(
        self, stream: Stream, repeats: int, step: int, shards: int, learn: Callable[[list[Any]], None]
    ) -> Callable[[], None]:
        """What makes a batch and learns from it, from this step on."""
        batch = self.recipe.batch
        if repeats == 1:
            fresh = self._fresh(stream, batch // shards, step * shards)
            return lambda: learn([next(fresh) for _ in range(shards)])
        chunk = min(batch, FRESH_CHUNK)
        replay = Replay(self._fresh(stream, chunk, step * batch // chunk), batch, repeats, self.device)

        def from_pool() -> None:
            learn([replay.draw(batch // shards) for _ in range(shards)])

        run = Captured(from_pool) if self.on_gpu else from_pool

        def advance() -> None:
            replay.top_up()
            run()

        return advance

    def spend(
        self,
        modules: nn.ModuleDict,
        gradients: Gradients,
        stream: Stream,
        repeats: int,
        before: Training,
        write: Callable[[nn.Module, Training], None],
        report: Callable[[str], None],
    ) -> None:
        """Train `modules["networks"]` until the budget is spent. `before` is the record of the starting weights."""
        recipe, optimiser, step, spent_s = self.recipe, Optimiser(modules["networks"]), 0, 0.0
        for layer in (layer for layer in modules.modules() if isinstance(layer, nn.BatchNorm2d)):
            layer.momentum = STATISTICS_RATE
        modules["mean"] = copy.deepcopy(modules["networks"])
        if state := self._state:
            modules.load_state_dict(state["modules"])
            optimiser.load_state_dict(state["optimiser"])
            step, spent_s = state["step"], state["spent_s"]
        pace, totals = torch.zeros((), device=self.device), defaultdict[str, Tensor](lambda: torch.zeros_like(pace))

        def learn(shards: list[Any]) -> None:
            for name, loss in gradients.compute(shards).items():
                totals[name] += loss
            optimiser.step(pace)

        def save() -> None:
            self.folder.mkdir(parents=True, exist_ok=True)
            tensors = {"modules": modules.state_dict(), "optimiser": optimiser.state_dict()}
            progress = {"recipe": asdict(recipe), "step": step, "spent_s": spent_s}
            torch.save(tensors | progress, self._file.with_suffix(".tmp"))
            self._file.with_suffix(".tmp").replace(self._file)
            write(modules["mean"], before.plus(spent_s / 60, self.hardware, step * recipe.batch))

        advance = self._stepper(stream, repeats, step, gradients.shards, learn)
        means, latest = _floats(modules["mean"]), _floats(modules["networks"])
        started, saved_s, saved_step = monotonic() - spent_s, spent_s, step
        try:
            while spent_s < 60 * recipe.minutes:
                pace.fill_(recipe.rate * _pace(step, spent_s / (60 * recipe.minutes)))
                advance()
                torch._foreach_lerp_(means, latest, max(1 / MEAN_STEPS, 9 / (9 + step)))  # closely at first
                step, spent_s = step + 1, monotonic() - started
                self._meter("Training", min(1, spent_s / (60 * recipe.minutes)))
                if spent_s - saved_s > SAVE_EVERY_S:
                    save()
                    losses = " ".join(f"{name} {total / (step - saved_step):.2f}" for name, total in totals.items())
                    torch._foreach_zero_(list(totals.values()))
                    saved_s, saved_step = spent_s, step
                    report(f"{spent_s / 60:.0f} of {recipe.minutes:g} min, {step * recipe.batch} pictures: {losses}")
        except KeyboardInterrupt:
            save()
            raise
        save()
        report(f"trained on {step * recipe.batch} pictures; the weights are in {self.folder}")


def train(
    recipe: Recipe,
    folder: Path,
    report: Callable[[str], None] = print,
    machine: Machine | None = None,
    meter: Meter = unmetered,
) -> None:
    """Train one course's networks into `folder`, which gets them all. A run that was cut off there goes on."""
    run = Run(recipe, folder, machine or Machine(), meter)
    names, loss, stream = COURSES[recipe.networks]
    networks = starting_networks(recipe.start)
    before = Weights(recipe.start).record if recipe.start else Training("an ImageNet MobileNetV4 backbone")
    taught, losses = nn.ModuleDict({name: networks[name] for name in names}), loss().to(run.device)
    taught.to(run.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    for backbone in (module for module in taught.modules() if isinstance(module, Backbone) and not run.on_gpu):
        backbone.freeze_costly()
    modules, gradients = nn.ModuleDict({"networks": taught, "losses": losses}), Gradients(taught, losses, recipe.batch)

    origins = [tensor.clone() for tensor in _floats(taught)]

    def write(latest: nn.Module, record: Training) -> None:
        trained = copy.deepcopy(latest)
        torch._foreach_lerp_(_floats(trained), origins, 1 - recipe.share)
        export(nn.ModuleDict({**networks, **dict(trained.named_children())}), folder, record)

    repeats = recipe.repeats or (GPU_REPEATS if run.on_gpu else 1)
    run.spend(modules, gradients, stream, repeats, before, write, report)
