"""One training run: both networks, for a wall-clock budget, resumable."""

import itertools
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from time import monotonic

import cv2
import torch
from torch import nn

from baseline.synthetic.assets import Assets
from baseline.training.batches import Batches
from baseline.training.export import export, starting_networks
from baseline.training.gradients import Gradients
from baseline.training.losses import Losses
from baseline.training.optimiser import Optimiser

STATE_FILE = "resume.pt"
SAVE_EVERY_S = 120
WARM_UP_STEPS = 40


@dataclass(frozen=True)
class Recipe:
    """What a run is made of. Paths are strings, so that it can be stored with the run."""

    minutes: float
    start: str | None  # a weights folder, or None for the ImageNet backbone
    labels: tuple[str, ...] = ()
    photo_share: float = 0.45
    fonts: tuple[str, ...] = ()
    backgrounds: tuple[str, ...] = ()
    size: int = 256
    batch: int = 16
    rate: float = 1.0
    seed: int = 0


def _pace(step: int, progress: float) -> float:
    """Warm up, hold, then fall to nothing over the last 60% of the time."""
    return min((step + 1) / WARM_UP_STEPS, 1.0, 0.01 + (1 - progress) / 0.6)


def train(recipe: Recipe, folder: Path, report: Callable[[str], None] = print) -> None:
    """Train into `folder`, which holds usable weights from the first save on. A run that was cut off there goes on."""
    state_file = folder / STATE_FILE
    state = torch.load(state_file, map_location="cpu") if state_file.exists() else None
    if state and state["recipe"] != asdict(recipe):
        raise ValueError(f"{folder} holds a run with other settings: repeat them to resume it, or name a new folder")
    if not state and folder.exists() and any(folder.iterdir()):
        raise ValueError(f"{folder} is not empty: name a new folder, so that nothing is overwritten")
    torch.manual_seed(recipe.seed)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    networks = starting_networks(recipe.start).to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    losses, optimiser = Losses().to(device), Optimiser(networks)
    modules = nn.ModuleDict({"networks": networks, "losses": losses})
    step, spent_s = 0, 0.0
    if state:
        modules.load_state_dict(state["modules"])
        optimiser.adam.load_state_dict(state["adam"])
        optimiser.momenta = {name: momentum.to(device) for name, momentum in state["momenta"].items()}
        step, spent_s = state["step"], state["spent_s"]

    def save() -> None:
        folder.mkdir(parents=True, exist_ok=True)
        tensors = {"modules": modules.state_dict(), "adam": optimiser.adam.state_dict(), "momenta": optimiser.momenta}
        torch.save(
            tensors | {"recipe": asdict(recipe), "step": step, "spent_s": spent_s}, state_file.with_suffix(".tmp")
        )
        state_file.with_suffix(".tmp").replace(state_file)
        export(networks, folder)

    cv2.setNumThreads(0)
    workers = max(1, torch.get_num_threads() - 1 if device.type == "cuda" else torch.get_num_threads() // 3)
    gradients = Gradients(networks, losses, recipe.batch)
    assets = Assets([Path(path) for path in recipe.fonts], [Path(path) for path in recipe.backgrounds])
    labels, shard_size = [Path(path) for path in recipe.labels], recipe.batch // gradients.shards
    batches = Batches(assets, labels, recipe.photo_share, recipe.size, shard_size, recipe.seed)
    numbers = itertools.count(step * gradients.shards)
    loader = iter(torch.utils.data.DataLoader(batches, None, sampler=numbers, num_workers=workers, prefetch_factor=4))
    totals: Counter[str] = Counter()
    started, saved_s, saved_step = monotonic() - spent_s, spent_s, step
    while spent_s < 60 * recipe.minutes:
        totals.update(gradients.compute([next(loader) for _ in range(gradients.shards)]))
        optimiser.step(recipe.rate * _pace(step, spent_s / (60 * recipe.minutes)))
        step, spent_s = step + 1, monotonic() - started
        if spent_s - saved_s > SAVE_EVERY_S:
            save()
            means = " ".join(f"{name} {total / (step - saved_step):.2f}" for name, total in totals.items())
            report(f"{spent_s / 60:.0f} of {recipe.minutes:g} min, {step * recipe.batch} pictures: {means}")
            totals, saved_s, saved_step = Counter(), spent_s, step
    save()
    report(f"trained on {step * recipe.batch} pictures; the weights are in {folder}")
