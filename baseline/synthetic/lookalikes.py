"""Things that are no instrument, though they are round, striped or numbered. Each fits about the unit circle."""

from collections.abc import Callable
from functools import partial

import numpy as np

from baseline.synthetic import lookalikes_long as long
from baseline.synthetic import lookalikes_printed as printed
from baseline.synthetic import lookalikes_round as round_
from baseline.synthetic.canvas import Canvas, arc
from baseline.synthetic.noise_fields import noise
from baseline.synthetic.panes import draw_glass
from baseline.synthetic.soft_light import shade
from baseline.synthetic.surrounds import light_housing
from geometry.regions import CORNERS

Draw = Callable[[Canvas], None]


def cutout(canvas: Canvas) -> None:
    """A photo of one thing, or a pen where there are none."""
    if not canvas.assets.cutouts:
        long.pen(canvas)
        return
    picture = canvas.chance.choice(canvas.assets.cutouts)
    canvas.stamp(CORNERS * picture.shape[1::-1] / max(picture.shape[:2]), picture)


_WHEELS = (round_.car_wheel, round_.bicycle_wheel, round_.cart_wheel, round_.fan, round_.drain, round_.plate)
_DISCS = (round_.coin, round_.dartboard, round_.manhole_cover, round_.pie_chart)
_SIGNS = (printed.road_sign, printed.house_number, printed.licence_plate, printed.barcode)
_SHEETS = (printed.price_tag, printed.page, printed.table, printed.calendar, printed.keypad, printed.keyboard)
_LONG = (long.fence, long.ladder, long.blinds, long.comb, long.zip_fastener, long.glass_tube, long.rod, long.pen)
CHEAP: tuple[Draw, ...] = _WHEELS + _SIGNS + _LONG


def _draw_lit(draw: Draw, canvas: Canvas) -> None:
    """With the light and wear that instruments get, or flat colours alone would tell them apart."""
    chance = canvas.chance
    draw(canvas)
    if draw in _WHEELS + _DISCS and chance.odds(0.75):
        inner = chance.uniform(0.6, 0.92)
        light_housing(canvas, arc(inner), [1 / inner, (1 + 1 / inner) / 2], chance.uniform(0, 0.9))
        if chance.odds(0.3):
            draw_glass(canvas, arc(1))
    elif chance.odds(0.6):
        fading = np.minimum(4 * np.hanning(64), 1)
        wear = sum(noise(chance, (cells, cells), (64, 64)) * chance.uniform(0, 0.3) / cells**0.5 for cells in (4, 40))
        shade(canvas, 1.2 * CORNERS, 1 + wear * np.outer(fading, fading))


LOOKALIKES: dict[str, Draw] = {
    draw.__name__.replace("_", " "): partial(_draw_lit, draw) for draw in (*CHEAP, *_DISCS, *_SHEETS, cutout)
}
