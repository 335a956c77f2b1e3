"""How wrong the networks are on a batch, by what they are asked for."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from baseline.training.batches import Batch
from baseline.training.ribbon_batches import Ribbons
from baseline.training.thing_batches import ThingBatch
from detectors.layout import Coarse, Fine, Hands, Layout, Levels, Mid, Ribbon

# For each map: its layout, the weights of its heat channels, and those of its other channels.
_TERMS: list[tuple[Layout, dict[str, float], dict[str, tuple[slice, float]]]] = [
    (Fine, {"tick": 1.0, "major": 0.7, "pointer": 2.0, "marker": 0.3, "mask": 0.4}, {}),
    (
        Mid,
        {"numeral": 1.5, "unit": 0.3, "word": 0.3, "pivot": 0.4, "tip": 0.5},
        {
            "flow": (Mid.FLOW, 1.0),
            "shift": (Mid.SHIFT, 0.5),
            "size": (Mid.SIZE, 2.0),
            "axis": (Mid.AXIS, 1.5),
            "facing": (Mid.FACING, 0.5),
            "anchor": (Mid.ANCHOR, 1.5),
        },
    ),
    (
        Coarse,
        {"dial": 2.0, "strip": 2.0},
        {
            "centre": (Coarse.CENTRE, 2.5),
            "shape": (Coarse.SHAPE, 5.0),
            "home": (Coarse.HOME, 1.5),
            "foot": (Coarse.FOOT, 2.5),
            "along": (Coarse.AXIS, 1.2),
            "width": (Coarse.WIDTH, 1.5),
        },
    ),
]
_MEMORY = 0.98  # of the running count of positive cells; a batch's own count would be too noisy for rare parts


class Losses(nn.Module):
    """Of the geometry and text networks."""

    masses: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("masses", torch.zeros(len(_TERMS), max(len(heats) for _, heats, _ in _TERMS) + 1))

    def forward(self, networks: nn.ModuleDict, batch: Batch) -> dict[str, Tensor]:
        maps = networks["geometry"](batch.images.to(self.masses.device).float())
        characters = networks["text"](batch.crops.to(self.masses.device).float())
        losses: dict[str, Tensor] = {}
        for (layout, heats, fields), found, wanted, weights, masses in zip(
            _TERMS, maps, batch.values, batch.weights, self.masses, strict=True
        ):
            found, wanted, weights = found.float(), wanted.to(found.device), weights.to(found.device)
            logits, heat, counted = (tensor[:, : layout.HEATS] for tensor in (found, wanted, weights))
            masses[: layout.HEATS].lerp_((heat * counted).sum((0, 2, 3)), 1 - _MEMORY)
            masses[-1].lerp_(torch.ones_like(masses[-1]), 1 - _MEMORY)
            logits = logits.contiguous()
            focus = counted * (logits.detach().sigmoid() - heat).abs().add(0.02)  # easy cells count for little
            errors = F.binary_cross_entropy_with_logits(logits, heat, focus, reduction="none").sum((0, 2, 3))
            errors = errors / (masses[: layout.HEATS] / masses[-1] + 10)
            losses |= {name: weight * error for (name, weight), error in zip(heats.items(), errors, strict=True)}
            if fields:
                errors = (F.smooth_l1_loss(found, wanted, reduction="none", beta=0.03) * weights).sum((0, 2, 3))
                errors = errors / (weights.sum((0, 2, 3)) + 1)
                losses |= {name: weight * errors[channels].mean() for name, (channels, weight) in fields.items()}
        steps = torch.full_like(batch.lengths, characters.shape[1])
        text = F.ctc_loss(characters.transpose(0, 1), batch.characters, steps, batch.lengths, 0, "sum", True)
        return losses | {"text": text / len(steps)}


class RibbonLosses(nn.Module):
    def forward(self, networks: nn.ModuleDict, batch: tuple[Ribbons, Ribbons]) -> dict[str, Tensor]:
        device = next(networks.parameters()).device
        round_, straight = (Ribbons(*(tensor.to(device) for tensor in ribbons)) for ribbons in batch)
        hands, levels = networks["hands"](round_.pixels.float()), networks["levels"](straight.pixels.float())
        heats, kinds = [], []
        for found, wanted, count in [(hands, round_, Hands.HEATS), (levels, straight, Levels.HEATS)]:
            errors = F.binary_cross_entropy_with_logits(found, wanted.values, wanted.weights, reduction="none")
            heats.append(errors[:, :count].mean((0, 2)))
            kind = wanted.values[:, Ribbon.KIND, 0]
            kinds.append(F.cross_entropy(found[:, Ribbon.KIND].mean(2), kind, label_smoothing=0.02))
        phases = ((hands - round_.values) ** 2 * round_.weights)[:, Hands.PHASES].mean((0, 2)).view(-1, 2).sum(1)
        offset = ((levels - straight.values).abs() * straight.weights)[:, Levels.OFFSET].mean()
        index, filled, present = heats[1]
        losses = {"hands": 80 * heats[0].mean(), "index": 25 * index, "filled": 3 * filled, "present": 5 * present}
        losses |= {"offset": 3 * offset, "round kind": 0.6 * kinds[0], "straight kind": 0.4 * kinds[1]}
        return losses | {f"phase{k}": phase for k, phase in zip(Hands.HARMONICS, phases, strict=True)}


class ThingLosses(nn.Module):
    def forward(self, networks: nn.ModuleDict, batch: ThingBatch) -> dict[str, Tensor]:
        pixels, wanted, weights = (tensor.to(next(networks.parameters()).device) for tensor in batch)
        logits = networks["things"](pixels.float())
        found = logits.sigmoid() * weights
        overlap = (2 * (found * wanted).sum((1, 2, 3)) + 8) / ((found + wanted).sum((1, 2, 3)) + 8)  # for small ones
        return {"cells": 3 * F.binary_cross_entropy_with_logits(logits, wanted, weights), "overlap": 1 - overlap.mean()}
