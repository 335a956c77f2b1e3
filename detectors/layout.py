"""What each channel of the geometry and ribbon networks means. Training and reading share it.

The geometry network takes RGB from 0 to 255, with sides a multiple of 32, and gives three maps. Cell i of a map with
stride s is centred on pixel (i + 0.5) * s - 0.5. Each map starts with its heat channels, which are logits.
"""

from typing import Final

from geometry.regions import ANALOG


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
    STRIP: Final = 1
    HEATS: Final = 2
    CENTRE: Final = slice(2, 4)  # to the region's centre, over its radius
    SHAPE: Final = slice(4, 7)  # the arguments of `stretch` for its ellipse, over RADIUS_PX
    HOME: Final = slice(7, 9)  # to the pivot, over the region's radius
    FOOT: Final = slice(9, 11)  # to a strip's axis, over its half width plus STRIDE
    AXIS: Final = slice(11, 13)  # cosine and sine of twice the axis's angle
    WIDTH: Final = slice(13, 14)  # log of the half width, over WIDTH_PX
    CHANNELS: Final = 14
    RADIUS_PX: Final = 64.0
    WIDTH_PX: Final = 24.0


class Ribbon:
    """The ribbon networks take this many pixels, and give one cell for each STRIDE columns."""

    ROWS: Final = 48
    COLUMNS: Final = 224
    STRIDE: Final = 2
    KIND: Final = slice(-len(ANALOG), None)  # the last channels: logits, whose mean along the ribbon counts


class Hands:
    """A round face: columns are bearings from the pivot, and rows are radii."""

    SWEEP_DEG: Final = 420  # more than a turn, so that every bearing is seen with both its neighbours
    RADII: Final = (-0.45, 1.15)  # through the pivot, to tell a tail from a tip
    HEATS: Final = 4  # by Role: needle, hour, minute, second
    HARMONICS: Final = (1, 4, 12)  # for each, the `ray` of that multiple of the face's own angle, shorter when unsure
    PHASES: Final = slice(HEATS, HEATS + 2 * len(HARMONICS))
    CHANNELS: Final = PHASES.stop + len(ANALOG)


class Decades(Hands):
    """A meter's small dial, unrolled in the same way. Its network's first three kinds are these."""

    OTHER: Final = 0
    CLOCKWISE: Final = 1
    BACKWARDS: Final = 2


class Levels:
    """A strip: columns run along it."""

    REACH: Final = 1.35  # in half lengths
    WIDTH: Final = 2.0  # in half widths
    INDEX: Final = 0  # the tip of a Role.LEVEL pointer
    FILLED: Final = 1  # the liquid
    PRESENT: Final = 2  # the scale, as far as it shows
    HEATS: Final = 3
    OFFSET: Final = 3  # across to the true axis, in half widths
    CHANNELS: Final = 4 + len(ANALOG)


class Things:
    """The things network takes a picture as the geometry network does, and gives one heat: what a ruler may measure."""

    STRIDE: Final = 4
    SIDE_PX: Final = 224
    CLOSE_UP: Final = 2.2  # the side of a second look, in sizes of the thing


Layout = type[Fine | Mid | Coarse]
LAYOUTS: tuple[Layout, ...] = (Fine, Mid, Coarse)
