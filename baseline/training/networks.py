"""The networks: for the parts of instruments, print and digits, indicators on ribbons, and things beside a ruler."""

from functools import partial

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from baseline.training.layers import Backbone, along_block, context_block, conv_block, head_layer, standardised
from detectors.layout import Coarse, Fine, Mid, Ribbon
from ocr.alphabet import ALPHABET, CROP_HEIGHT
from ocr.digits import Row


class CoarseNet(nn.Module):
    """(N, 3, H, W) pixels to the coarse map of `detectors.layout`."""

    def __init__(self) -> None:
        super().__init__()
        self.backbone = Backbone()
        self.mix32 = nn.Sequential(context_block(128, 128, 2), context_block(128, 128, 3))
        self.side16 = conv_block(96, 128, 1, relu=False)
        self.mix16 = nn.Sequential(
            context_block(128, 96, 1), context_block(128, 96, 3), conv_block(128, 80, 1, relu=False)
        )
        self.side8 = conv_block(64, 80, 1, relu=False)
        self.mix8 = nn.Sequential(context_block(80, 64, 1), context_block(80, 64, 2))
        self.coarse = nn.Sequential(conv_block(80, 64, 1), head_layer(64, Coarse.CHANNELS, Coarse.HEATS))

    def features(self, images: Tensor) -> tuple[Tensor, Tensor]:
        """At strides 4 and 8."""
        at4, at8, at16, at32 = self.backbone(images)
        at16 = self.mix16(self.side16(at16) + F.interpolate(self.mix32(at32), scale_factor=2.0))
        return at4, self.mix8(self.side8(at8) + F.interpolate(at16, scale_factor=2.0))

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        return (self.coarse(self.features(images)[1]),)


class GeometryNet(CoarseNet):
    """The same, after the fine and mid maps."""

    def __init__(self) -> None:
        super().__init__()
        self.spread8 = nn.Conv2d(80, 4 * 32, 1)
        self.mix4 = conv_block(32, 48)
        self.skip4 = conv_block(32, 32, 1, relu=False)
        self.mid = head_layer(48, Mid.CHANNELS, Mid.HEATS)
        self.fine = head_layer(48, 4 * Fine.CHANNELS, 4 * Fine.HEATS)
        # A way to the finer maps that bypasses the narrow layers at stride 4.
        self.hidden8 = conv_block(80, 96, 1)
        self.mid8, self.fine8 = head_layer(96, 4 * Mid.CHANNELS, 0), head_layer(96, 16 * Fine.CHANNELS, 0)

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        at4, at8 = self.features(images)
        at4 = self.mix4(F.relu(self.skip4(at4) + F.pixel_shuffle(self.spread8(at8), 2)))
        hidden = self.hidden8(at8)
        fine = self.fine(at4) + F.pixel_shuffle(self.fine8(hidden), 2)
        return F.pixel_shuffle(fine, 2), self.mid(at4) + F.pixel_shuffle(self.mid8(hidden), 2), self.coarse(at8)


class ThingNet(nn.Module):
    """(N, 3, H, W) pixels to (N, 1, H / 4, W / 4) logits."""

    def __init__(self) -> None:
        super().__init__()
        self.backbone = Backbone()
        self.mix32 = nn.Sequential(
            context_block(128, 96, 1), context_block(128, 96, 2), conv_block(128, 64, 1, relu=False)
        )
        self.side16, self.side8 = conv_block(96, 64, 1, relu=False), conv_block(64, 40, 1, relu=False)
        self.mix16 = nn.Sequential(
            context_block(64, 64, 1), context_block(64, 64, 3), conv_block(64, 40, 1, relu=False)
        )
        self.mix8 = nn.Sequential(context_block(40, 40, 1), conv_block(40, 24, 1, relu=False))
        self.side4 = conv_block(32, 24, 1, relu=False)
        self.mix4 = nn.Sequential(nn.ReLU(), conv_block(24, 16), head_layer(16, 1, 0))

    def forward(self, images: Tensor) -> Tensor:
        at4, at8, at16, at32 = self.backbone(images)
        grow = partial(F.interpolate, scale_factor=2.0, mode="bilinear")
        at16 = self.mix16(self.side16(at16) + grow(self.mix32(at32)))
        return self.mix4(self.side4(at4) + grow(self.mix8(self.side8(at8) + grow(at16))))


def _print_body() -> nn.Sequential:
    return nn.Sequential(
        conv_block(3, 24, 5, stride=2), conv_block(24, 32), conv_block(32, 64, stride=2), context_block(64, 64, 1)
    )


class TextNet(nn.Module):
    """(N, 3, CROP_HEIGHT, W) pixels to (N, W / 4, len(ALPHABET)) log probabilities for CTC."""

    def __init__(self) -> None:
        super().__init__()
        self.body = _print_body()
        self.columns = nn.Sequential(nn.Conv2d(64, 160, (CROP_HEIGHT // 4, 1), bias=False), nn.BatchNorm2d(160))
        self.line = nn.Sequential(
            *(along_block(160, 128, reach) for reach in (1, 2, 3)),
            nn.ReLU(),
            nn.Conv2d(160, len(ALPHABET), 1),
        )

    def forward(self, crops: Tensor) -> Tensor:
        logits = self.line(self.columns(self.body(standardised(crops))))
        return logits[:, :, 0].transpose(1, 2).log_softmax(-1)


class _LineNet(nn.Module):
    """Pixels to (N, channels, cells) values, through a body that leaves one row of cells, each told of the whole."""

    def __init__(self, body: nn.Sequential, width: int, reaches: tuple[int, ...], channels: int, heats: int) -> None:
        super().__init__()
        self.body = body
        self.whole = nn.Sequential(nn.Conv2d(2 * width, width, 1), nn.ReLU(), nn.Conv2d(width, width, 1))
        steps = (along_block(width, 80, reach) for reach in reaches)
        self.line = nn.Sequential(*steps, nn.ReLU(), head_layer(width, channels, heats))

    def forward(self, pixels: Tensor) -> Tensor:
        cells = self.body(standardised(pixels))
        whole = self.whole(torch.cat([cells.mean(3, keepdim=True), cells.amax(3, keepdim=True)], 1))
        return self.line(cells + whole)[:, :, 0]


class RibbonNet(_LineNet):
    def __init__(self, channels: int, heats: int) -> None:
        body = nn.Sequential(
            conv_block(3, 24, 5, stride=2),
            conv_block(24, 40, stride=(2, 1)),
            context_block(40, 32, 1),
            conv_block(40, 56, stride=(2, 1)),
            nn.Conv2d(56, 96, (Ribbon.ROWS // 8, 1), bias=False),
            nn.BatchNorm2d(96),
            *(along_block(96, 80, reach) for reach in (1, 3, 9)),
        )
        super().__init__(body, 96, (20, 6, 2, 1), channels, heats)


class DigitNet(_LineNet):
    def __init__(self) -> None:
        columns = nn.Conv2d(64, 160, (Row.ROWS // 4, 1), bias=False), nn.BatchNorm2d(160)
        body = nn.Sequential(_print_body(), *columns, *(along_block(160, 128, reach) for reach in (1, 2)))
        super().__init__(body, 160, (4, 2, 1), Row.CHANNELS, Row.DECIMAL)
