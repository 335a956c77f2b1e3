"""One training run of the classic pipeline's YOLO model.

The model and its loss are ultralytics'. The loop and the optimiser are those that train our networks, so that a minute
buys both pipelines the same, and ultralytics' trainer never downloads its fonts or its AMP check.
"""

import copy
import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from torch import Tensor, nn

from baseline.training.classic_batches import ClassicBatches
from baseline.training.gradients import Gradients
from baseline.training.progress import Meter, unmetered
from baseline.training.recipe import Machine, Recipe
from baseline.training.trainer import Run
from detectors.yolo import Label, import_ultralytics, open_yolo
from weights import YOLO, Training, Weights, write_weights

PRETRAINED = ("Ultralytics/YOLO11", "yolo11n-seg.pt")
ARCHITECTURE = "yolo11n-seg.yaml"
NEVER = -30.0  # a logit


def _download() -> Path:
    try:
        return Path(hf_hub_download(*PRETRAINED))
    except OSError as error:
        raise ValueError(
            f"the pretrained {'/'.join(PRETRAINED)} could not be downloaded ({type(error).__name__}): give a copy with"
            f" --start FILE.pt, or train from random weights with --start {ARCHITECTURE}"
        ) from None


def _origin(start: str | None) -> tuple[Path | None, Training]:
    """The checkpoint to start from, if any, and its record."""
    if start is None:
        return _download(), Training(f"COCO-pretrained {PRETRAINED[1]}")
    path = Path(start)
    if path.suffix == ".yaml":
        return None, Training(f"random weights ({path.name})")
    if path.is_dir():
        weights = Weights(path)
        return weights.path(YOLO), weights.record
    return path, Training(f"the checkpoint {path.name}")


def starting_model(start: str | None) -> tuple[Any, Training]:
    """A segmentation model with our classes, holding every tensor of the start that fits."""
    import_ultralytics()
    from ultralytics.cfg import get_cfg
    from ultralytics.nn.tasks import SegmentationModel, guess_model_task, yaml_model_load

    checkpoint, before = _origin(start)
    donor = open_yolo(checkpoint).model if checkpoint else None
    layout = donor.yaml if donor else yaml_model_load(start)
    if guess_model_task(layout) != "segment":
        raise ValueError(f"{start} is not a segmentation model such as {ARCHITECTURE}")
    model = SegmentationModel(copy.deepcopy(layout), nc=len(Label), verbose=False)
    if donor:
        model.load(donor, verbose=False)
    model.names, model.args = dict(enumerate(map(str, Label))), get_cfg(overrides={"overlap_mask": False})
    return model, before


def _without(found: dict[str, Any], lacks: Tensor) -> dict[str, Any]:
    """With the scores fixed at nothing for the classes that a picture's labels lack, so that they cost nothing."""
    if "scores" not in found:  # a head that is trained both with and without suppression
        return {name: _without(head, lacks) for name, head in found.items()}
    return found | {"scores": found["scores"].masked_fill(lacks[..., None], NEVER)}


class _YoloGradients(Gradients):
    def _shard(self, networks: nn.ModuleDict, losses: Any, batch: Any) -> tuple[tuple[Tensor, ...], dict[str, Tensor]]:
        batch = {name: tensor.to(self._device) for name, tensor in batch.items()}
        total, terms = losses(_without(networks["yolo"](batch["img"] / 255), batch["lacks"]), batch)
        return torch.autograd.grad(total.sum() / len(batch["img"]), self._parameters), terms


def train(
    recipe: Recipe,
    folder: Path,
    report: Callable[[str], None] = print,
    machine: Machine | None = None,
    meter: Meter = unmetered,
) -> None:
    """Train into `folder`. A run that was cut off there goes on."""
    run = Run(recipe, folder, machine or Machine(), meter, "classic")
    model, before = starting_model(recipe.start)
    report(f"starting from {before.initialisation}")
    losses = model.to(run.device, memory_format=torch.channels_last).init_criterion()
    # The layer that decodes boxes is fixed, and only inference uses it: keep it from the optimiser.
    decoder, model.model[-1].dfl = model.model[-1].dfl, nn.Identity()

    def export(trained: Any, training: Training) -> None:
        saved, buffer = copy.deepcopy(trained["yolo"]), io.BytesIO()
        saved.model[-1].dfl, saved.args = copy.deepcopy(decoder), {}
        torch.save({"model": saved.cpu().half(), "train_args": {"task": "segment", "imgsz": recipe.size}}, buffer)
        write_weights(folder, {YOLO: buffer.getvalue()}, training)

    networks = nn.ModuleDict({"yolo": model})
    gradients = _YoloGradients(networks, losses, recipe.batch)
    run.spend(nn.ModuleDict({"networks": networks}), gradients, ClassicBatches, 1, before, export, report)
