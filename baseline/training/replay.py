"""Pictures shown more than once, each time in another light: a GPU learns far faster than the cores can draw."""

from collections.abc import Iterator

import torch
import torch.nn.functional as F
from torch import Tensor

from baseline.training.batches import Stack

Stacks = tuple[Stack, ...]

KEPT_BATCHES, FIRST_BATCHES = 250, 6  # how many the pool holds at most, and before the first step
MEMORY_SHARE = 0.5  # of the GPU's free memory
CPU_BYTES = 2**30


def restyled(pixels: Tensor) -> Tensor:
    """(N, 3, H, W) pixels with another colour, tone, light, sharpness and grain, and a faint reflection."""
    count, _, height, width = pixels.shape

    def normal(spread: float, *shape: int) -> Tensor:
        return spread * torch.randn(count, *shape or (1, 1, 1), device=pixels.device)

    image = pixels.float() / 255
    grey = image.mean(1, keepdim=True)
    chroma = image - grey
    image = grey + chroma * normal(0.3).exp() + (chroma.roll(1, 1) - chroma.roll(-1, 1)) * normal(0.12)
    image = image.clamp(0.002, 1) ** normal(0.25).exp()
    soft = F.avg_pool2d(image, 3, 1, 1, count_include_pad=False)
    image = image.lerp(soft, normal(0.4).clamp(-0.8, 0.9))
    light = normal(0.13, 1, 4, 4) * normal(1).abs() + normal(0.05, 3, 1, 1)
    reflected = F.avg_pool2d(soft.roll(1, 0), 4) * normal(0.07).abs()
    lit, added = (F.interpolate(one, (height, width), mode="bilinear") for one in (light.exp(), reflected))
    image = image * lit * normal(0.15).exp() + added + normal(0.008) * torch.randn_like(grey)
    return (255 * image.clamp(0, 1)).contiguous(memory_format=torch.channels_last)


class Replay:
    """A pool of the latest pictures on the device, from which each batch is drawn anew."""

    def __init__(self, fresh: Iterator[Stacks], batch: int, repeats: int, device: torch.device) -> None:
        self._fresh, self._batch, self._repeats, self._device = fresh, batch, repeats, device
        first = next(fresh)
        self._chunk = len(first[0].pixels)
        room = MEMORY_SHARE * torch.cuda.mem_get_info(device)[0] if device.type == "cuda" else CPU_BYTES
        chunk_bytes = sum(tensor.nbytes for stack in first for tensor in stack)
        self._slots = max(1, min(KEPT_BATCHES * batch // self._chunk, int(room // chunk_bytes)))
        self._pools = [
            [tensor.new_empty((self._slots, *tensor.shape), device=device) for tensor in stack] for stack in first
        ]
        self._filled, self._added, self._drawn = torch.zeros((), dtype=torch.long, device=device), 0, 0
        self._add(first)

    def _add(self, stacks: Stacks) -> None:
        if self._device.type == "cuda":  # the copy would wait too, but by spinning on a core that could be drawing
            idle = torch.cuda.Event(blocking=True)
            idle.record()
            idle.synchronize()
        for pools, stack in zip(self._pools, stacks, strict=True):
            for pool, tensor in zip(pools, stack, strict=True):
                pool[self._added % self._slots].copy_(tensor)
        self._added += 1
        self._filled.fill_(min(self._added, self._slots))

    def top_up(self) -> None:
        """Call it before each step."""
        self._drawn += 1
        while self._added * self._chunk < self._batch * (FIRST_BATCHES + self._drawn / self._repeats):
            self._add(next(self._fresh))

    def draw(self, count: int) -> Stacks:
        """It only queues work on the device, so a captured step may call it."""
        stacks = []
        for pools in self._pools:
            each = pools[0].shape[1]
            picks = torch.randint(2**40, (count * each // self._chunk,), device=self._device) % (self._filled * each)
            pixels, values, weights = (pool.flatten(0, 1)[picks] for pool in pools)
            stacks.append(Stack(restyled(pixels), values, weights))
        return tuple(stacks)
