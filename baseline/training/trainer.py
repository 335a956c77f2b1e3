"""One training run: for a wall-clock budget, and resumable."""

import itertools
import os
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from time import monotonic
from typing import Any

import cv2
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel

from baseline.synthetic.assets import Assets
from baseline.training.batches import Batches
from baseline.training.digit_batches import DigitBatches
from baseline.training.examples import Photos, Renders
from baseline.training.export import export, starting_networks
from baseline.training.gradients import Gradients
from baseline.training.losses import DigitLosses, Losses, ReadoutLosses, RibbonLosses, ThingLosses
from baseline.training.optimiser import Optimiser
from baseline.training.readout_batches import ReadoutBatches
from baseline.training.ribbon_batches import RibbonBatches
from baseline.training.thing_batches import ThingBatches
from weights import Training, Weights

STATE_FILE = "resume.pt"
SAVE_EVERY_S = 120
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


@dataclass(frozen=True)
class Recipe:
    """What a run is made of. Paths are strings, so that it can be stored with the run."""

    minutes: float
    start: str | None  # None is the published starting point, which is downloaded
    labels: tuple[str, ...] = ()
    photo_share: float = 0.45
    fonts: tuple[str, ...] = ()
    backgrounds: tuple[str, ...] = ()
    size: int = 256
    batch: int = 16
    rate: float = 1.0
    seed: int = 0
    networks: str = "geometry"  # a key of COURSES


def _pace(step: int, progress: float) -> float:
    """Warm up, hold, then fall to nothing over the last 60% of the time."""
    return min((step + 1) / WARM_UP_STEPS, 1.0, 0.01 + (1 - progress) / 0.6)


def _running_mean(mean: Tensor, latest: Tensor, count: Tensor | int) -> Tensor:
    """It follows closely at first, so that a short run isn't held back."""
    return mean.lerp(latest, max(1 / MEAN_STEPS, 9 / (10 + int(count)))) if mean.is_floating_point() else latest


class Run:
    """Training into a folder, which holds usable weights from the first save on."""

    def __init__(self, recipe: Recipe, folder: Path) -> None:
        self.recipe, self.folder, self._file = recipe, folder, folder / STATE_FILE
        self._state = torch.load(self._file, map_location="cpu") if self._file.exists() else None
        if self._state and self._state["recipe"] != asdict(recipe):
            raise ValueError(
                f"{folder} holds a run with other settings: repeat them to resume it, or name a new folder"
            )
        if not self._state and folder.exists() and any(folder.iterdir()):
            raise ValueError(f"{folder} is not empty: name a new folder, so that nothing is overwritten")
        torch.manual_seed(recipe.seed)
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

    @property
    def hardware(self) -> str:
        if self.device.type == "cuda":
            return f"one {torch.cuda.get_device_name()}"
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return f"{cores} CPU core{'s' * (cores != 1)}"

    def spend(
        self,
        modules: nn.ModuleDict,
        gradients: Gradients,
        stream: Stream,
        before: Training,
        write: Callable[[nn.Module, Training], None],
        report: Callable[[str], None],
    ) -> None:
        """Train `modules["networks"]` until the budget is spent. `before` is the record of the starting weights."""
        recipe, optimiser, step, spent_s = self.recipe, Optimiser(modules["networks"]), 0, 0.0
        for layer in (layer for layer in modules.modules() if isinstance(layer, nn.BatchNorm2d)):
            layer.momentum = STATISTICS_RATE
        modules["mean"] = mean = AveragedModel(modules["networks"], avg_fn=_running_mean, use_buffers=True)
        if state := self._state:
            modules.load_state_dict(state["modules"])
            optimiser.adam.load_state_dict(state["adam"])
            optimiser.momenta = {name: momentum.to(self.device) for name, momentum in state["momenta"].items()}
            step, spent_s = state["step"], state["spent_s"]

        def save() -> None:
            self.folder.mkdir(parents=True, exist_ok=True)
            tensors = {"modules": modules.state_dict(), "adam": optimiser.adam.state_dict()}
            progress = {"momenta": optimiser.momenta, "recipe": asdict(recipe), "step": step, "spent_s": spent_s}
            torch.save(tensors | progress, self._file.with_suffix(".tmp"))
            self._file.with_suffix(".tmp").replace(self._file)
            write(mean.module, before.plus(spent_s / 60, self.hardware, step * recipe.batch))

        cv2.setNumThreads(0)
        workers = max(1, torch.get_num_threads() - 1 if self.device.type == "cuda" else torch.get_num_threads() // 3)
        assets = Assets([Path(path) for path in recipe.fonts], [Path(path) for path in recipe.backgrounds])
        photos, shard_size = Photos([Path(path) for path in recipe.labels]), recipe.batch // gradients.shards
        shards = stream(Renders(assets), photos, recipe.photo_share, recipe.size, shard_size, recipe.seed)
        numbers = itertools.count(step * gradients.shards)
        loader = iter(
            torch.utils.data.DataLoader(shards, None, sampler=numbers, num_workers=workers, prefetch_factor=4)
        )
        totals: Counter[str] = Counter()
        started, saved_s, saved_step = monotonic() - spent_s, spent_s, step
        while spent_s < 60 * recipe.minutes:
            totals.update(gradients.compute([next(loader) for _ in range(gradients.shards)]))
            optimiser.step(recipe.rate * _pace(step, spent_s / (60 * recipe.minutes)))
            mean.update_parameters(modules["networks"])
            step, spent_s = step + 1, monotonic() - started
            if spent_s - saved_s > SAVE_EVERY_S:
                save()
                losses = " ".join(f"{name} {total / (step - saved_step):.2f}" for name, total in totals.items())
                report(f"{spent_s / 60:.0f} of {recipe.minutes:g} min, {step * recipe.batch} pictures: {losses}")
                totals, saved_s, saved_step = Counter(), spent_s, step
        save()
        report(f"trained on {step * recipe.batch} pictures; the weights are in {self.folder}")


def train(recipe: Recipe, folder: Path, report: Callable[[str], None] = print) -> None:
    """Train one course's networks into `folder`, which gets them all. A run that was cut off there goes on."""
    run = Run(recipe, folder)
    names, loss, stream = COURSES[recipe.networks]
    networks = starting_networks(recipe.start).to(run.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    before = Weights(recipe.start).record if recipe.start else Training("an ImageNet MobileNetV4 backbone")
    taught, losses = nn.ModuleDict({name: networks[name] for name in names}), loss().to(run.device)
    modules, gradients = nn.ModuleDict({"networks": taught, "losses": losses}), Gradients(taught, losses, recipe.batch)

    def write(trained: nn.Module, record: Training) -> None:
        export(nn.ModuleDict({**networks, **dict(trained.named_children())}), folder, record)

    run.spend(modules, gradients, stream, before, write, report)
