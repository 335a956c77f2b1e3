"""Muon for dense kernels and Adam for the rest: a short CPU run needs every step to count."""

from typing import Any

import torch
from torch import Tensor, nn

KERNEL_RATE = 0.016  # each step's size, relative to the kernel's own
BACKBONE_SHARE = 0.5  # of that rate, for the layers that ImageNet has trained
ADAM_RATE = 3e-3
MOMENTUM = 0.92


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps that bring every singular value near 1. In float32: many CPUs only emulate bfloat16."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix


class Optimiser:
    def __init__(self, networks: nn.Module) -> None:
        self.kernels = {
            name: layer.weight
            for name, layer in networks.named_modules()
            if isinstance(layer, nn.Conv2d) and layer.groups == 1 and layer.bias is None and layer.in_channels > 3
        }
        taken = {id(kernel) for kernel in self.kernels.values()}
        self.momenta = {name: torch.zeros_like(kernel) for name, kernel in self.kernels.items()}
        others = [parameter for parameter in networks.parameters() if id(parameter) not in taken]
        self.adam = torch.optim.Adam(others, ADAM_RATE, betas=(0.9, 0.98), fused=True, capturable=others[0].is_cuda)

    def state_dict(self) -> dict[str, Any]:
        return {"adam": self.adam.state_dict()["state"], "momenta": self.momenta}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        """The state may come from another device."""
        self.adam.load_state_dict(self.adam.state_dict() | {"state": state["adam"]})
        for name, momentum in self.momenta.items():
            momentum.copy_(state["momenta"][name])

    @torch.no_grad()
    def step(self, pace: Tensor) -> None:
        """Apply and clear the gradients. `pace` scales both rates."""
        self.adam.param_groups[0]["lr"] = pace * ADAM_RATE
        self.adam.step()
        self.adam.zero_grad()
        for name, kernel in self.kernels.items():
            assert kernel.grad is not None
            ahead = kernel.grad.lerp(self.momenta[name].lerp_(kernel.grad, 1 - MOMENTUM), MOMENTUM)
            update = _orthogonalised(ahead.flatten(1))
            rate = pace * (KERNEL_RATE * (BACKBONE_SHARE if "backbone" in name else 1))
            size = kernel.norm()
            kernel.addcmul_(update.reshape(kernel.shape), rate * size / (update.norm() + 1e-12), value=-1)
            kernel *= size / kernel.norm()  # batch normalisation ignores the size, which would outgrow float16
            kernel.grad = None
