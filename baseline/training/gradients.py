"""A batch's gradients, with a share of its pictures on each core: small convolutions split badly between threads."""

import copy
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch
from torch import Tensor, nn

LEAST_SHARD = 6  # pictures: batch normalisation needs a few
MOST_GRADIENT_NORM = 5.0


class Gradients:
    def __init__(self, networks: nn.ModuleDict, losses: nn.Module, batch: int) -> None:
        self._networks, self._losses = networks, losses
        self._parameters = [parameter for parameter in networks.parameters() if parameter.requires_grad]
        self._device, cores = self._parameters[0].device, torch.get_num_threads()
        self.shards = max(1, min(cores, batch // LEAST_SHARD)) if self._device.type == "cpu" else 1
        # The copies share the parameters. Only the original's running statistics are kept.
        copies = (copy.deepcopy(networks, {id(p): p for p in networks.parameters()}) for _ in range(self.shards - 1))
        self._copies = [networks, *copies]
        pool = ThreadPoolExecutor(self.shards, initializer=torch.set_num_threads, initargs=(cores // self.shards,))
        self._map: Any = pool.map if self.shards > 1 else map  # a CUDA graph captures one thread's work

    def compute(self, shards: Sequence[object]) -> dict[str, Tensor]:
        """Set each parameter's gradient, and return the first shard's losses."""
        losses = [self._losses, *(copy.deepcopy(self._losses) for _ in shards[1:])]
        gradients, terms = zip(*self._map(self._shard, self._copies, losses, shards), strict=True)
        for parameter, (first, *others) in zip(self._parameters, zip(*gradients, strict=True), strict=True):
            parameter.grad = torch.div(sum(others, first), len(shards), out=torch.empty_like(parameter))
        for network in self._networks.values():
            nn.utils.clip_grad_norm_(network.parameters(), MOST_GRADIENT_NORM, foreach=True)
        return {name: term.detach() for name, term in terms[0].items()}

    def _shard(
        self, networks: nn.ModuleDict, losses: nn.Module, batch: Any
    ) -> tuple[tuple[Tensor, ...], dict[str, Tensor]]:
        stacks = [stack._make(tensor.to(self._device).float() for tensor in stack) for stack in batch]
        narrow = self._device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
        with torch.autocast(self._device.type, torch.bfloat16, enabled=narrow, cache_enabled=False):
            terms = losses(networks, *stacks)
        return torch.autograd.grad(torch.stack(list(terms.values())).sum(), self._parameters), terms
