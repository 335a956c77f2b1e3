"""The networks: for the parts of instruments, small print, indicators on ribbons, and things beside a ruler."""

from functools import partial

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from detectors.layout import Coarse, Fine, Mid, Ribbon
from ocr.alphabet import ALPHABET, CROP_HEIGHT

IMAGENET = "timm/mobilenetv4_conv_small.e2400_r224_in1k"

# MobileNetV4-Conv-Small's inverted bottlenecks: first depthwise kernel, middle kernel (0: none), inner width.
_STRIDE_16 = [(5, 5, 192), (0, 3, 192), (0, 3, 192), (0, 3, 192), (0, 3, 192), (3, 0, 384)]
_STRIDE_32 = [(3, 3, 576), (5, 5, 512), (0, 5, 512), (0, 5, 384), (0, 3, 512), (0, 3, 512)]


def _conv(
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


def _standardised(images: Tensor) -> Tensor:
    """Zero mean and unit contrast for each image, so that exposure doesn't matter."""
    centred = images - images.mean((1, 2, 3), keepdim=True)
    return centred / ((centred * centred).mean((1, 2, 3), keepdim=True).sqrt() + 6)


def _head(inputs: int, channels: int, heats: int) -> nn.Conv2d:
    head = nn.Conv2d(inputs, channels, 1)
    nn.init.normal_(head.weight, std=0.01)
    head.bias = nn.Parameter(torch.where(torch.arange(channels) < heats, -4.5, 0.0))  # parts are rare
    return head


class _Residual(nn.Sequential):
    def forward(self, input: Tensor) -> Tensor:
        return input + super().forward(input)


def _context(width: int, inner: int, dilation: int) -> _Residual:
    block = _Residual(_conv(width, inner, 3, dilation=dilation), _conv(inner, width, 1, relu=False))
    nn.init.constant_(block.get_parameter("1.1.weight"), 0.3)
    return block


def _along(width: int, inner: int, reach: int) -> _Residual:
    """A step along a map that is one row high."""
    conv = nn.Conv2d(width, inner, (1, 3), padding=(0, reach), dilation=(1, reach), bias=False)
    return _Residual(conv, nn.BatchNorm2d(inner), nn.ReLU(inplace=True), nn.Conv2d(inner, width, 1))


def _bottlenecks(inputs: int, outputs: int, blocks: list[tuple[int, int, int]]) -> nn.Sequential:
    stage = nn.Sequential()
    for first, middle, inner in blocks:
        layers = [_conv(inputs, inputs, first, groups=inputs, relu=False)] if first else []
        layers.append(_conv(inputs, inner, 1))
        if middle:
            layers.append(_conv(inner, inner, middle, stride=1 if inputs == outputs else 2, groups=inner))
        layers.append(_conv(inner, outputs, 1, relu=False))
        stage.append((_Residual if inputs == outputs else nn.Sequential)(*layers))
        inputs = outputs
    return stage


class Backbone(nn.ModuleList):
    """MobileNetV4-Conv-Small: (N, 3, H, W) pixels to features at strides 4, 8, 16 and 32."""

    def __init__(self) -> None:
        super().__init__(
            [
                nn.Sequential(_conv(3, 32, stride=2), _conv(32, 32, stride=2), _conv(32, 32, 1)),
                nn.Sequential(_conv(32, 96, stride=2), _conv(96, 64, 1)),
                _bottlenecks(64, 96, _STRIDE_16),
                _bottlenecks(96, 128, _STRIDE_32),
            ]
        )
        # These gradients cost a sixth of a step, and ImageNet's filters serve.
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
        features = [_standardised(images)]
        for stage in self:
            features.append(stage(features[-1]))
        return features[1:]


class GeometryNet(nn.Module):
    """(N, 3, H, W) pixels to the fine, mid and coarse maps of `detectors.layout`."""

    def __init__(self) -> None:
        super().__init__()
        self.backbone = Backbone()
        self.mix32 = nn.Sequential(_context(128, 128, 2), _context(128, 128, 3))
        self.side16 = _conv(96, 128, 1, relu=False)
        self.mix16 = nn.Sequential(_context(128, 96, 1), _context(128, 96, 3), _conv(128, 80, 1, relu=False))
        self.side8 = _conv(64, 80, 1, relu=False)
        self.mix8 = nn.Sequential(_context(80, 64, 1), _context(80, 64, 2))
        self.coarse = nn.Sequential(_conv(80, 64, 1), _head(64, Coarse.CHANNELS, Coarse.HEATS))
        self.spread8 = nn.Conv2d(80, 4 * 32, 1)
        self.mix4 = _conv(32, 48)
        self.skip4 = _conv(32, 32, 1, relu=False)
        self.mid = _head(48, Mid.CHANNELS, Mid.HEATS)
        self.fine = _head(48, 4 * Fine.CHANNELS, 4 * Fine.HEATS)
        # A way to the finer maps that bypasses the narrow layers at stride 4.
        self.hidden8 = _conv(80, 96, 1)
        self.mid8, self.fine8 = _head(96, 4 * Mid.CHANNELS, 0), _head(96, 16 * Fine.CHANNELS, 0)

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        at4, at8, at16, at32 = self.backbone(images)
        at16 = self.mix16(self.side16(at16) + F.interpolate(self.mix32(at32), scale_factor=2.0))
        at8 = self.mix8(self.side8(at8) + F.interpolate(at16, scale_factor=2.0))
        at4 = self.mix4(F.relu(self.skip4(at4) + F.pixel_shuffle(self.spread8(at8), 2)))
        hidden = self.hidden8(at8)
        fine = self.fine(at4) + F.pixel_shuffle(self.fine8(hidden), 2)
        return F.pixel_shuffle(fine, 2), self.mid(at4) + F.pixel_shuffle(self.mid8(hidden), 2), self.coarse(at8)


class ThingNet(nn.Module):
    """(N, 3, H, W) pixels to (N, 1, H / 4, W / 4) logits."""

    def __init__(self) -> None:
        super().__init__()
        self.backbone = Backbone()
        self.mix32 = nn.Sequential(_context(128, 96, 1), _context(128, 96, 2), _conv(128, 64, 1, relu=False))
        self.side16, self.side8 = _conv(96, 64, 1, relu=False), _conv(64, 40, 1, relu=False)
        self.mix16 = nn.Sequential(_context(64, 64, 1), _context(64, 64, 3), _conv(64, 40, 1, relu=False))
        self.mix8 = nn.Sequential(_context(40, 40, 1), _conv(40, 24, 1, relu=False))
        self.side4 = _conv(32, 24, 1, relu=False)
        self.mix4 = nn.Sequential(nn.ReLU(), _conv(24, 16), _head(16, 1, 0))

    def forward(self, images: Tensor) -> Tensor:
        at4, at8, at16, at32 = self.backbone(images)
        grow = partial(F.interpolate, scale_factor=2.0, mode="bilinear")
        at16 = self.mix16(self.side16(at16) + grow(self.mix32(at32)))
        return self.mix4(self.side4(at4) + grow(self.mix8(self.side8(at8) + grow(at16))))


class TextNet(nn.Module):
    """(N, 3, CROP_HEIGHT, W) pixels to (N, W / 4, len(ALPHABET)) log probabilities for CTC."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _conv(3, 24, 5, stride=2), _conv(24, 32), _conv(32, 64, stride=2), _context(64, 64, 1)
        )
        self.columns = nn.Sequential(nn.Conv2d(64, 160, (CROP_HEIGHT // 4, 1), bias=False), nn.BatchNorm2d(160))
        self.line = nn.Sequential(
            *(_along(160, 128, reach) for reach in (1, 2, 3)),
            nn.ReLU(),
            nn.Conv2d(160, len(ALPHABET), 1),
        )

    def forward(self, crops: Tensor) -> Tensor:
        logits = self.line(self.columns(self.body(_standardised(crops))))
        return logits[:, :, 0].transpose(1, 2).log_softmax(-1)


class RibbonNet(nn.Module):
    """(N, 3, ROWS, COLUMNS) pixels to (N, channels, cells) values."""

    def __init__(self, channels: int, heats: int) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _conv(3, 24, 5, stride=2),
            _conv(24, 40, stride=(2, 1)),
            _context(40, 32, 1),
            _conv(40, 56, stride=(2, 1)),
            nn.Conv2d(56, 96, (Ribbon.ROWS // 8, 1), bias=False),
            nn.BatchNorm2d(96),
            *(_along(96, 80, reach) for reach in (1, 3, 9)),
        )
        self.whole = nn.Sequential(nn.Conv2d(192, 96, 1), nn.ReLU(), nn.Conv2d(96, 96, 1))
        self.line = nn.Sequential(
            *(_along(96, 80, reach) for reach in (20, 6, 2, 1)), nn.ReLU(), _head(96, channels, heats)
        )

    def forward(self, ribbons: Tensor) -> Tensor:
        cells = self.body(_standardised(ribbons))
        whole = self.whole(torch.cat([cells.mean(3, keepdim=True), cells.amax(3, keepdim=True)], 1))
        return self.line(cells + whole)[:, :, 0]
