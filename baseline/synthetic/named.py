"""Narrower kinds of another appearance, mostly by their units. They add nothing to what training draws."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from baseline.synthetic.canvas import Canvas
from baseline.synthetic.dials import Look, draw_dial
from baseline.synthetic.registry import KINDS
from baseline.synthetic.scene import APPEARANCES, Drawn, appearance
from baseline.synthetic.vessels import centrifuge_tube
from geometry.plane import length

_PLAIN = Look([], dual=0, sub_dial=0, ornate=0, set_hand=0, window=0)
_ARC = replace(_PLAIN, sweep_deg=(100, 100), numeral_height=(0.045, 0.1), rails=0.6)


def _fits(drawn: Drawn, symbols: list[str], most: float) -> bool:
    """A dial's short arc must also lie in the middle of its face."""
    region = drawn.parts.region
    centred = region.kind.numeric or length(region.centre) < 0.1
    return bool(centred and drawn.unit and drawn.unit.symbol in symbols and (drawn.value or 0) <= most)


def _redrawn(draw: Callable[[Canvas], list[Drawn]], fits: Callable[[Drawn], bool], canvas: Canvas) -> list[Drawn]:
    blank = canvas.pixels.copy()
    while not fits((drawn := draw(canvas))[0]):
        canvas.pixels[:] = blank
    return drawn


def _add(name: str, like: str, symbols: str, look: Look | None = None, most: float = math.inf) -> None:
    draw = partial(draw_dial, look=look) if look else APPEARANCES[like].draw
    fits = partial(_fits, symbols=symbols.split(), most=most)
    appearance(name, 0, KINDS[like].design, like=like)(partial(_redrawn, draw, fits))


_add("voltmeter", "electrical meter", "V mV kV")
_add("ammeter", "electrical meter", "A mA μA kA")
_add("electricity meter", "utility meter", "kWh")
_add("gas meter", "utility meter", "m³")
_add("sphygmomanometer", "pressure gauge", "mmHg", replace(_PLAIN, units=["V"], ranges=(("mmHg", 20, 300),)), 300)
_add("anemometer", "speedometer", "m/s knots", replace(_PLAIN, units=["m/s", "knots"], dual=0.3))
_add("sound level meter", "panel meter", "dB", replace(_ARC, units=["dB"], ranges=(("dB", 40, 120), ("dB", -10, 10))))
_add(
    "pH meter", "panel meter", "pH", replace(_ARC, units=["V"], ranges=(("pH", 0, 14), ("pH", 2, 12), ("pH", 3, 8))), 14
)
appearance("test tube", 0, "level", like="measuring cylinder", aspects=(3.5, 8))(centrifuge_tube)
