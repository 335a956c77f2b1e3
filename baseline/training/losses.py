"""How wrong the networks are on a batch, by what they are asked for."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from baseline.training.batches import Stack
from detectors.layout import Coarse, Fine, Hands, Layout, Levels, Mid, Ribbon
from ocr.digits import Row

# For each map: its layout, the weights of its heat channels, and those of its other channels.
_Terms = tuple[Layout, dict[str, float], dict[str, tuple[slice, float]]]
_TERMS: list[_Terms] = [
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
_NEVER = -1e4  # a log probability
_MEMORY = 0.98  # of the running count of positive cells; a batch's own count would be too noisy for rare parts


def _map_losses(terms: _Terms, found: Tensor, wanted: Tensor, weights: Tensor, masses: Tensor) -> dict[str, Tensor]:
    """`masses` keeps the running count of each heat's positive cells, and last the share of it that is filled."""
    layout, heats, fields = terms
    found = found.float()
    logits, heat, counted = (tensor[:, : layout.HEATS] for tensor in (found, wanted, weights))
    masses[: layout.HEATS].lerp_((heat * counted).sum((0, 2, 3)), 1 - _MEMORY)
    masses[-1].lerp_(torch.ones_like(masses[-1]), 1 - _MEMORY)
    logits = logits.contiguous()
    focus = counted * (logits.detach().sigmoid() - heat).abs().add(0.02)  # easy cells count for little
    errors = F.binary_cross_entropy_with_logits(logits, heat, focus, reduction="none").sum((0, 2, 3))
    errors = errors / (masses[: layout.HEATS] / masses[-1] + 10)
    losses = {name: weight * error for (name, weight), error in zip(heats.items(), errors, strict=True)}
    if fields:
        errors = (F.smooth_l1_loss(found, wanted, reduction="none", beta=0.03) * weights).sum((0, 2, 3))
        errors = errors / (weights.sum((0, 2, 3)) + 1)
        losses |= {name: weight * errors[channels].mean() for name, (channels, weight) in fields.items()}
    return losses


def ctc_loss(logs: Tensor, characters: Tensor) -> Tensor:
    """For (N, steps, classes) log probabilities and (N, longest) classes that end in blanks.

    Torch's own waits for the GPU to learn the lengths, which a CUDA graph can't do.
    """
    path = F.pad(torch.stack([torch.zeros_like(characters), characters], 2).flatten(1), (0, 1))
    first, *others = logs.gather(2, path[:, None].expand(-1, logs.shape[1], -1)).unbind(1)
    skip = (path == F.pad(path, (2, 0))[:, :-2]) * _NEVER  # a blank must part two of one character
    sums = F.pad(first[:, :2], (0, path.shape[1] - 2), value=_NEVER)
    for emitted in others:
        before = F.pad(sums, (2, 0), value=_NEVER)
        sums = torch.stack([sums, before[:, 1:-1], before[:, :-2] + skip]).logsumexp(0) + emitted
    last = 2 * (characters > 0).sum(1, keepdim=True)
    return -F.pad(sums, (1, 0), value=_NEVER).gather(1, torch.cat([last, last + 1], 1)).logsumexp(1)


class _MapLosses(nn.Module):
    masses: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("masses", torch.zeros(len(_TERMS), max(len(heats) for _, heats, _ in _TERMS) + 1))


class Losses(_MapLosses):
    """Of the geometry and text networks."""

    def forward(self, networks: nn.ModuleDict, pictures: Stack, crops: Stack) -> dict[str, Tensor]:
        maps, losses = networks["geometry"](pictures.pixels), dict[str, Tensor]()
        values, weights = (flat.split([found[0].numel() for found in maps], 1) for flat in pictures[1:])
        for terms, found, wanted, counted, masses in zip(_TERMS, maps, values, weights, self.masses, strict=True):
            losses |= _map_losses(terms, found, wanted.view(found.shape), counted.view(found.shape), masses)
        return losses | {"text": ctc_loss(networks["text"](crops.pixels), crops.values.long()).mean()}


class ReadoutLosses(_MapLosses):
    def forward(self, networks: nn.ModuleDict, batch: Stack) -> dict[str, Tensor]:
        (found,) = networks["readouts"](batch.pixels)
        return _map_losses(_TERMS[-1], found, batch.values, batch.weights, self.masses[-1])


def _along(network: nn.Module, wanted: Stack, kinds: slice) -> tuple[Tensor, Tensor, Tensor]:
    """A line network's values, each channel's loss as a heat, and the loss of the kind."""
    found = network(wanted.pixels).float()
    heats = F.binary_cross_entropy_with_logits(found, wanted.values, wanted.weights, reduction="none").mean((0, 2))
    return found, heats, F.cross_entropy(found[:, kinds].mean(2), wanted.values[:, kinds, 0], label_smoothing=0.02)


def _round_losses(network: nn.Module, wanted: Stack) -> dict[str, Tensor]:
    found, heats, kind = _along(network, wanted, Ribbon.KIND)
    phases = ((found - wanted.values) ** 2 * wanted.weights)[:, Hands.PHASES].mean((0, 2)).view(-1, 2).sum(1)
    losses = {"hands": 80 * heats[: Hands.HEATS].mean(), "round kind": 0.6 * kind}
    return losses | {f"phase{k}": phase for k, phase in zip(Hands.HARMONICS, phases, strict=True)}


class RibbonLosses(nn.Module):
    def forward(self, networks: nn.ModuleDict, dials: Stack, wanted: Stack) -> dict[str, Tensor]:
        found, (index, filled, present, *_), kind = _along(networks["levels"], wanted, Ribbon.KIND)
        offset = ((found - wanted.values).abs() * wanted.weights)[:, Levels.OFFSET].mean()
        losses = {"index": 25 * index, "filled": 3 * filled, "present": 5 * present, "offset": 3 * offset}
        return _round_losses(networks["hands"], dials) | losses | {"straight kind": 0.4 * kind}


class DigitLosses(nn.Module):
    def forward(self, networks: nn.ModuleDict, wanted: Stack, dials: Stack) -> dict[str, Tensor]:
        found, (mark, point, colon, decimal, flipped, *_), kind = _along(networks["digits"], wanted, Row.KIND)
        place = ((found - wanted.values).abs() * wanted.weights)[:, Row.OFFSET : Row.SIZE + 1].mean()
        counted = wanted.weights[:, Row.SYMBOLS.start]
        symbols = F.cross_entropy(found[:, Row.SYMBOLS], wanted.values[:, Row.SYMBOLS], reduction="none")
        losses = {"marks": 6 * mark, "signs": 12 * (point + colon), "decimal": 12 * decimal, "flipped": 0.6 * flipped}
        losses |= {
            "place": 6 * place,
            "symbols": 2 * (symbols * counted).sum() / (counted.sum() + 1),
            "row kind": 0.6 * kind,
        }
        return losses | _round_losses(networks["decades"], dials)


class ThingLosses(nn.Module):
    def forward(self, networks: nn.ModuleDict, batch: Stack) -> dict[str, Tensor]:
        pixels, wanted, weights = batch
        logits = networks["things"](pixels).float()
        found = logits.sigmoid() * weights
        overlap = (2 * (found * wanted).sum((1, 2, 3)) + 8) / ((found + wanted).sum((1, 2, 3)) + 8)  # for small ones
        return {"cells": 3 * F.binary_cross_entropy_with_logits(logits, wanted, weights), "overlap": 1 - overlap.mean()}
