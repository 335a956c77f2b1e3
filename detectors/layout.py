"""What each channel of the geometry network means. Training and reading share it.

The network takes RGB from 0 to 255, with sides a multiple of 32, and gives three maps. Cell i of a map with stride s
is centred on pixel (i + 0.5) * s - 0.5. Each map starts with its heat channels, which are logits.
"""

from typing import Final


class Fine:
    STRIDE: Final = 2
    TICK: Final = 0
    MAJOR: Final = 1
    POINTER: Final = 2  # the centre line of any pointer, from pivot to tip
    MARKER: Final = 3  # the same, for set hands alone
    MASK: Final = 4  # every pixel of a pointer
    HEATS: Final = 5
    CHANNELS: Final = 5


class Mid:
    STRIDE: Final = 4
    TEXT: Final = slice(0, 3)  # box centres, by TextKind
    PIVOT: Final = 3
    TIP: Final = 4
    HEATS: Final = 5
    FLOW: Final = slice(5, 7)  # unit vector towards the pointer's tip
    SHIFT: Final = slice(7, 9)  # to the box's centre, in cells
    SIZE: Final = slice(9, 11)  # log of its half width and half height, over TEXT_PX
    AXIS: Final = slice(11, 13)  # cosine and sine of twice its angle, which don't depend on which way is up
    FACING: Final = slice(13, 15)  # unit vector of the reading direction
    ANCHOR: Final = slice(15, 17)  # from the box's centre to its tick, over ANCHOR_PX
    CHANNELS: Final = 17
    TEXT_PX: Final = 10.0
    ANCHOR_PX: Final = 16.0


class Coarse:
    STRIDE: Final = 8
    DIAL: Final = 0
    HEATS: Final = 1
    CENTRE: Final = slice(1, 3)  # to the region's centre, over its radius
    SHAPE: Final = slice(3, 6)  # the arguments of `stretch` for its ellipse, over RADIUS_PX
    HOME: Final = slice(6, 8)  # to the pivot, over the region's radius
    CHANNELS: Final = 8
    RADIUS_PX: Final = 64.0


Layout = type[Fine | Mid | Coarse]
LAYOUTS: tuple[Layout, ...] = (Fine, Mid, Coarse)
