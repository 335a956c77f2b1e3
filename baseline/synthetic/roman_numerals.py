"""Roman numerals as dial painters draw them: tall, with thick and thin strokes between two rules."""

import numpy as np

from baseline.synthetic.canvas import Canvas
from baseline.synthetic.chance import Colour
from geometry.parts import Text, TextBox, TextKind
from geometry.plane import Array, rotation
from ocr.alphabet import fold

# The thick and the thin stroke of each letter: where its head and its foot lie, as shares of the letter's width.
_STROKES: dict[str, list[tuple[float, float]]] = {"I": [(0, 0)], "V": [(0, 0.5), (1, 0.5)], "X": [(0, 1), (1, 0)]}


def _stroke(head: float, foot: float, width: float, top: float = -1, bottom: float = 1) -> list[list[float]]:
    return [[head - width / 2, top], [head + width / 2, top], [foot + width / 2, bottom], [foot - width / 2, bottom]]


def paint_numerals(
    canvas: Canvas, numerals: list[tuple[str, Array, float]], height: float, colour: Colour
) -> list[Text]:
    """Each has its text, its centre and its turn in degrees. Sizes within are in half heights."""
    chance, texts = canvas.chance, []
    slim = min(1, 0.24 / height)
    thick, spread = chance.uniform(0.16, 0.36) * slim, chance.uniform(0.4, 0.8) * slim
    thin, gap = thick * chance.uniform(0.2, 0.7), thick * chance.uniform(0.4, 0.9)
    taper, serif = chance.uniform(0, 0.16), chance.choice([0, 0.06, 0.1, 0.14])
    layers: list[list[Array]] = [[], [], []]  # strokes that cross can't be filled together
    for text, centre, turn_deg in numerals:
        widths = [spread * (letter != "I") for letter in text]
        half = (sum(widths) + len(text) * (thick + gap)) / 2
        x, strokes = (thick + gap) / 2 - half, []
        for letter, width in zip(text, widths, strict=True):
            for layer, (head, foot) in enumerate(_STROKES[letter]):
                strokes.append((layer, _stroke(x + head * width, x + foot * width, (thick, thin)[layer])))
            x += width + thick + gap
        strokes += [(2, _stroke(0, 0, 2 * half, y, y + serif)) for y in (-1, 1 - serif) if serif]
        axes, corners = rotation(turn_deg) * height / 2, np.array([stroke for _, stroke in strokes])
        corners[..., 0] *= 1 - taper * (corners[..., 1] + 1)
        for (layer, _), polygon in zip(strokes, corners @ axes.T + centre, strict=True):
            layers[layer].append(polygon)
        box = TextBox(centre, axes[:, 0] * half, axes[:, 1], TextKind.NUMERAL, centre, np.zeros(2))
        texts.append(Text(box, ((fold(text), 1.0),)))
    for polygons in filter(None, layers):
        canvas.fill(np.array(polygons), colour)
    return texts
