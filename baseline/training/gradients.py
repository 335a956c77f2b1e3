"""A batch's gradients, with a share of its pictures on each core: small convolutions split badly between threads."""

import copy
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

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
        self._pool = ThreadPoolExecutor(
            self.shards, initializer=torch.set_num_threads, initargs=(cores // self.shards,)
        )

    def compute(self, shards: Sequence[object]) -> dict[str, float]:
        """Set each parameter's gradient, and return the losses."""
        losses = [self._losses, *(copy.deepcopy(self._losses) for _ in shards[1:])]
        gradients, terms = zip(*self._pool.map(self._shard, self._copies, losses, shards), strict=True)
        for parameter, (first, *others) in zip(self._parameters, zip(*gradients, strict=True), strict=True):
            parameter.grad = torch.empty_like(parameter).copy_(sum(others, first) / len(shards))
        for network in self._networks.values():
            nn.utils.clip_grad_norm_(network.parameters(), MOST_GRADIENT_NORM, foreach=True)
        return {name: sum(shard[name].item() for shard in terms) / len(shards) for name in terms[0]}

    def _shard(
        self, networks: nn.ModuleDict, losses: nn.Module, batch: object
    ) -> tuple[tuple[Tensor, ...], dict[str, Tensor]]:
        terms = losses(networks, batch)
        return torch.autograd.grad(torch.stack(list(terms.values())).sum(), self._parameters), terms
