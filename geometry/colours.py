"""Everyday names for colours."""

import colorsys
from collections.abc import Sequence

# Where each hue ends, in degrees.
_HUES = [
    (14, "red"), (45, "orange"), (70, "yellow"), (165, "green"),
    (195, "cyan"), (255, "blue"), (320, "purple"), (345, "pink"), (360, "red"),
]  # fmt: skip


def colour_name(rgb: Sequence[float]) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in rgb))
    if saturation * value < 0.14:
        return "black" if value < 0.22 else "white" if value > 0.88 else "grey"
    name = next(name for end, name in _HUES if 360 * hue <= end)
    if name == "red" and saturation < 0.5 and value > 0.75:
        return "pink"
    if (name == "orange" and value < 0.72) or (name == "red" and value < 0.7 and saturation < 0.8):
        return "brown"
    return "magenta" if name == "purple" and value > 0.85 and saturation > 0.7 and 360 * hue > 290 else name
