"""A training step as one CUDA graph: these networks are so small that launching their kernels costs the most."""

from collections.abc import Callable

import torch

PLAIN_RUNS = 3  # libraries and the optimiser set themselves up during these


class Captured:
    """The step may use only tensors that stay in place, and must never wait for the GPU."""

    def __init__(self, step: Callable[[], None]) -> None:
        self._step, self._runs = step, 0
        self._graph, self._stream = torch.cuda.CUDAGraph(), torch.cuda.Stream()

    def __call__(self) -> None:
        self._runs += 1
        if self._runs <= PLAIN_RUNS:
            self._stream.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(self._stream):
                self._step()
            torch.cuda.current_stream().wait_stream(self._stream)
            return
        if self._runs == PLAIN_RUNS + 1:
            with torch.cuda.graph(self._graph, stream=self._stream):
                self._step()
        self._graph.replay()
