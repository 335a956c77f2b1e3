"""Between torch networks and a weights folder."""

import copy
import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import safetensors.torch
import torch
from huggingface_hub import hf_hub_download
from onnx import helper, numpy_helper
from torch import Tensor, nn

from baseline.training.layers import IMAGENET, Backbone
from baseline.training.networks import CoarseNet, DigitNet, GeometryNet, RibbonNet, TextNet, ThingNet
from detectors.layout import Hands, Levels, Ribbon
from ocr.alphabet import CROP_HEIGHT, CROP_WIDTH
from ocr.digits import Row
from weights import (
    CHECKPOINT,
    DECADES,
    DIGITS,
    GEOMETRY,
    HANDS,
    LEVELS,
    READOUTS,
    TEXT,
    THINGS,
    Training,
    Weights,
    write_weights,
)


def new_networks() -> nn.ModuleDict:
    ribbons = {"hands": RibbonNet(Hands.CHANNELS, Hands.HEATS), "levels": RibbonNet(Levels.CHANNELS, 1)}
    numeric = {"readouts": CoarseNet(), "digits": DigitNet(), "decades": RibbonNet(Hands.CHANNELS, Hands.HEATS)}
    return nn.ModuleDict({"geometry": GeometryNet(), "text": TextNet(), **ribbons, "things": ThingNet(), **numeric})


def starting_networks(start: str | None) -> nn.ModuleDict:
    """The networks of a weights folder; or new ones on the ImageNet backbone, which is downloaded."""
    networks = new_networks()
    if start is None:
        published = safetensors.torch.load_file(hf_hub_download(IMAGENET, "model.safetensors"))
        for backbone in (module for module in networks.modules() if isinstance(module, Backbone)):
            backbone.load_imagenet(published)
    else:
        networks.load_state_dict(safetensors.torch.load(Weights(start).read(CHECKPOINT)))
    return networks


def _to_onnx(network: nn.Module, sample: Tensor, outputs: list[str], free_axes: dict[int, str]) -> bytes:
    """Large tensors are stored as float16, which halves the file, and are widened when it loads."""
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # the tracing exporter is deprecated, but takes under a second
        torch.onnx.export(
            network, (sample,), buffer, input_names=["pixels"], output_names=outputs,  # type: ignore[arg-type]
            dynamic_axes={"pixels": free_axes}, opset_version=17, dynamo=False,
        )  # fmt: skip
    model = onnx.load_from_string(buffer.getvalue())
    for tensor in model.graph.initializer:
        array, name = numpy_helper.to_array(tensor), tensor.name
        if array.dtype == np.float32 and array.size > 2000:
            tensor.CopyFrom(numpy_helper.from_array(array.astype(np.float16), f"{name}.half"))
            model.graph.node.insert(0, helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))
    return bytes(model.SerializeToString())


def export(networks: nn.ModuleDict, folder: Path, training: Training) -> None:
    networks = copy.deepcopy(networks).cpu().eval()
    tensors = {name: (t.half() if t.ndim == 4 else t).contiguous() for name, t in networks.state_dict().items()}
    picture, crops = torch.zeros(1, 3, 64, 64), torch.zeros(2, 3, CROP_HEIGHT, CROP_WIDTH)
    ribbon = torch.zeros(1, 3, Ribbon.ROWS, Ribbon.COLUMNS)
    files = {
        GEOMETRY: _to_onnx(networks["geometry"], picture, ["fine", "mid", "coarse"], {2: "height", 3: "width"}),
        TEXT: _to_onnx(networks["text"], crops, ["characters"], {0: "crops"}),
        HANDS: _to_onnx(networks["hands"], ribbon, ["cells"], {0: "ribbons"}),
        LEVELS: _to_onnx(networks["levels"], ribbon, ["cells"], {0: "ribbons"}),
        THINGS: _to_onnx(networks["things"], picture, ["heat"], {2: "height", 3: "width"}),
        READOUTS: _to_onnx(networks["readouts"], picture, ["coarse"], {2: "height", 3: "width"}),
        DIGITS: _to_onnx(networks["digits"], torch.zeros(1, 3, Row.ROWS, Row.COLUMNS), ["cells"], {0: "rows"}),
        DECADES: _to_onnx(networks["decades"], ribbon, ["cells"], {0: "ribbons"}),
        CHECKPOINT: safetensors.torch.save(tensors),
    }
    write_weights(folder, files, training)
