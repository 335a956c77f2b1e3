"""Reads generated pictures with our networks on the CPU, then on a GPU through torch, and compares answers and times.

python tests/gpu/measure.py [WEIGHTS] [PICTURES]
"""

import sys
from time import perf_counter
from unittest.mock import patch

import torch

from baseline import Reader
from baseline.synthetic.cases import generate_cases
from baseline.training.export import starting_networks
from weights import Weights
from weights.network import Network


def through_torch(weights, device):
    """What stands in for `Network.__call__`. PP-OCR has no torch form, and stays on the CPU."""
    networks = starting_networks(str(weights.folder)).to(device).eval()
    by_model, on_cpu = {weights.read(f"{name}.onnx"): one for name, one in networks.items()}, Network.__call__

    @torch.inference_mode()
    def call(self, pictures):
        if self._model not in by_model:
            return on_cpu(self, pictures)
        found = by_model[self._model](torch.from_numpy(pictures.copy()).to(device).permute(0, 3, 1, 2).float())
        return [one.contiguous().cpu().numpy() for one in (found if isinstance(found, tuple) else [found])]

    return call


def answers(reader, questions):
    """With the milliseconds that each took on average, in a second pass."""
    for _ in range(2):
        start, found = perf_counter(), [reader.read(one.image.load(), one.text).answer for one in questions]
    return found, 1000 * (perf_counter() - start) / len(questions)


def main(source=None, count=88, device="cuda"):
    torch.backends.cudnn.allow_tf32 = False
    weights, questions = Weights(source), [case.question for case in generate_cases(int(count), 9)]
    cpu, cpu_ms = answers(Reader(weights.folder, threads=1), questions)
    with patch.object(Network, "__call__", through_torch(weights, device)):
        gpu, gpu_ms = answers(Reader(weights.folder, threads=1), questions)
    differing = [pair for pair in zip(cpu, gpu, strict=True) if pair[0] != pair[1]]
    print(f"{len(cpu) - len(differing)} of {len(cpu)} answers are the same; the others: {differing}")
    print(f"one core: {cpu_ms:.0f} ms a picture; one core and {device}: {gpu_ms:.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
