"""What the networks are built of: blocks of layers, and the backbone."""

import torch
from torch import Tensor, nn

IMAGENET = "timm/mobilenetv4_conv_small.e2400_r224_in1k"

# MobileNetV4-Conv-Small's inverted bottlenecks: first depthwise kernel, middle kernel (0: none), inner width.
_STRIDE_16 = [(5, 5, 192), (0, 3, 192), (0, 3, 192), (0, 3, 192), (0, 3, 192), (3, 0, 384)]
_STRIDE_32 = [(3, 3, 576), (5, 5, 512), (0, 5, 512), (0, 5, 384), (0, 3, 512), (0, 3, 512)]


def conv_block(
    inputs: int,
    outputs: int,
    kernel: int = 3,
    stride: int | tuple[int, int] = 1,
    dilation: int = 1,
    groups: int = 1,
    relu: bool = True,
) -> nn.Sequential:
    conv = nn.Conv2d(inputs, outputs, kernel, stride, dilation * (kernel // 2), dilation, groups, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs), *([nn.ReLU(inplace=True)] if relu else []))


def standardised(images: Tensor) -> Tensor:
    """Zero mean and unit contrast for each image, so that exposure doesn't matter."""
    centred = images - images.mean((1, 2, 3), keepdim=True)
    return centred / ((centred * centred).mean((1, 2, 3), keepdim=True).sqrt() + 6)


def head_layer(inputs: int, channels: int, heats: int) -> nn.Conv2d:
    head = nn.Conv2d(inputs, channels, 1)
    nn.init.normal_(head.weight, std=0.01)
    head.bias = nn.Parameter(torch.where(torch.arange(channels) < heats, -4.5, 0.0))  # parts are rare
    return head


class _Residual(nn.Sequential):
    def forward(self, input: Tensor) -> Tensor:
        return input + super().forward(input)


def context_block(width: int, inner: int, dilation: int) -> _Residual:
    block = _Residual(conv_block(width, inner, 3, dilation=dilation), conv_block(inner, width, 1, relu=False))
    nn.init.constant_(block.get_parameter("1.1.weight"), 0.3)
    return block


def along_block(width: int, inner: int, reach: int) -> _Residual:
    """A step along a map that is one row high."""
    conv = nn.Conv2d(width, inner, (1, 3), padding=(0, reach), dilation=(1, reach), bias=False)
    return _Residual(conv, nn.BatchNorm2d(inner), nn.ReLU(inplace=True), nn.Conv2d(inner, width, 1))


def _bottlenecks(inputs: int, outputs: int, blocks: list[tuple[int, int, int]]) -> nn.Sequential:
    stage = nn.Sequential()
    for first, middle, inner in blocks:
        layers = [conv_block(inputs, inputs, first, groups=inputs, relu=False)] if first else []
        layers.append(conv_block(inputs, inner, 1))
        if middle:
            layers.append(conv_block(inner, inner, middle, stride=1 if inputs == outputs else 2, groups=inner))
        layers.append(conv_block(inner, outputs, 1, relu=False))
        stage.append((_Residual if inputs == outputs else nn.Sequential)(*layers))
        inputs = outputs
    return stage


class Backbone(nn.ModuleList):
    """MobileNetV4-Conv-Small: (N, 3, H, W) pixels to features at strides 4, 8, 16 and 32."""

    def __init__(self) -> None:
        super().__init__(
            [
                nn.Sequential(conv_block(3, 32, stride=2), conv_block(32, 32, stride=2), conv_block(32, 32, 1)),
                nn.Sequential(conv_block(32, 96, stride=2), conv_block(96, 64, 1)),
                _bottlenecks(64, 96, _STRIDE_16),
                _bottlenecks(96, 128, _STRIDE_32),
            ]
        )

    def freeze_costly(self) -> None:
        """On a CPU these layers' gradients cost a sixth of a step, and a short run hardly changes them."""
        depthwise = [layer for layer in self.modules() if isinstance(layer, nn.Conv2d) and layer.groups > 1]
        for layer in [self.get_submodule("0.0"), *depthwise]:
            layer.requires_grad_(False)

    def load_imagenet(self, tensors: dict[str, Tensor]) -> None:
        """Fill it from the published checkpoint, whose layers come in the same order under other names."""
        order = {"dw_start": 0, "pw_exp": 1, "dw_mid": 2, "pw_proj": 3, "conv": 0}
        names = [name.removesuffix(".conv.weight") for name in tensors if name.endswith(".conv.weight")]
        names.sort(key=lambda name: (name[:10], order[name[11:] or "conv"]))
        sources = [("conv_stem", "bn1")] + [(f"{n}.conv", f"{n}.bn" if n[11:] else f"{n}.bn1") for n in names]
        layers = [layer for layer in self.modules() if isinstance(layer, nn.Conv2d | nn.BatchNorm2d)]
        for layer, prefix in zip(layers, [prefix for pair in sources for prefix in pair], strict=False):
            layer.load_state_dict({key: tensors[f"{prefix}.{key}"] for key in layer.state_dict()})

    def forward(self, images: Tensor) -> list[Tensor]:
        features = [standardised(images)]
        for stage in self:
            features.append(stage(features[-1]))
        return features[1:]
