"""Micrometers. The strip is as wide as the thimble, and runs from the sleeve's zero to past the thimble's numerals."""

from dataclasses import dataclass, replace

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering, band, bars, slab
from baseline.synthetic.chance import BLACK, BLUE, WHITE, Colour, mix
from baseline.synthetic.metalwork import coat, polish, turned
from baseline.synthetic.rules import Comb, Figures, Print, Rule, along_axis, box
from baseline.synthetic.scene import Drawn, appearance
from baseline.synthetic.shadows import cast_shadow
from baseline.synthetic.tool_bodies import Finish, draw_plate
from baseline.units import UNITS
from geometry.parts import TextKind
from geometry.plane import Array
from geometry.regions import Instrument


@dataclass(frozen=True)
class Barrel:
    """How the round parts are seen and lit."""

    finish: Finish
    sag: float  # seen aslant, a ring round them curves: y grows by this times x squared
    index: float  # the x of the sleeve's line, which is off the axis when they have rolled
    glint: float
    contrast: float

    def ring(self, radius: float, y: float) -> Array:
        x = np.linspace(-radius, radius, 13)
        return np.c_[x, y + self.sag * x**2]

    def draw(self, canvas: Canvas, first: tuple[float, float], second: tuple[float, float], colour: Colour) -> None:
        """A cylinder or a cone between two rings, each a radius and a y."""
        outline = np.vstack([self.ring(*first), self.ring(*second)[::-1]])
        if self.finish.diagram:
            draw_plate(canvas, outline, colour, self.finish)
        if self.contrast:
            glint = self.glint + canvas.chance.gauss(0, 0.08)
            coat(canvas, outline, turned(canvas.chance, colour, glint, self.contrast))

    def groove(self, canvas: Canvas, radius: float, y: float, width: float, opacity: float) -> None:
        canvas.fill(np.vstack([self.ring(radius, y), self.ring(radius, y + width)[::-1]]), BLACK, opacity)


def _draw_frame(canvas: Canvas, start: float, barrel: Barrel) -> None:
    """The bow, spindle and lock, which lie beyond the start of the sleeve."""
    chance, metal = canvas.chance, barrel.finish.metal
    colour, bow = chance.choice([BLACK, BLACK, BLUE, metal, chance.colour()]), chance.uniform(1.7, 2.6)
    middle = start + 1.6 + bow
    barrel.draw(canvas, (0.36, start), (0.36, middle + bow * chance.uniform(0, 1)), metal)
    polish(canvas, band(bow, bow + chance.uniform(1.2, 2.2), 0, 180) + [0, middle], colour, barrel.contrast / 3)
    barrel.draw(canvas, (0.9, start), (0.9, start + 1.6), chance.choice([metal, colour]))
    canvas.fill(slab(chance.choice([0.5, 1]), 0.35, (0, start + 0.8), 3), mix(metal, BLACK, 0.6))
    style = Lettering(canvas.assets.any_font(chance), 0.35, WHITE if sum(colour) < 380 else BLACK)
    canvas.write(chance.choice(["0-25mm", "0.01mm", clutter.any_word(chance)]), (bow + 0.6, middle), style, 270)


def _draw_sleeve(work: Print, rule: Rule, inches: bool, barrel: Barrel, style: Lettering) -> Comb:
    """Its marks and numerals, as far as the thimble's edge."""
    chance, finish, side = work.canvas.chance, barrel.finish, work.canvas.chance.choice([-1, -1, -1, 1])
    short, width = chance.uniform(0.14, 0.26), chance.uniform(0.01, 0.028)
    long = min(0.36, short + chance.uniform(0.02, 0.14))
    comb = Comb(barrel.index, side * short, side * long, width, finish.ink, barrel.sag)
    under = replace(comb, x=comb.x - side * chance.choice([0, 0, 0.04]), short=-comb.short, long=-comb.short)
    finish.cut(work, rule, 1 if inches else 5, 1 if inches else 5, comb)
    if inches:
        finish.cut(work, rule, 1, 4, replace(under, short=0.7 * under.short, long=-comb.long))
    else:
        finish.cut(work, replace(rule, low=-0.5, high=rule.high - 0.5), 1000, 1000, under)
    figures = Figures(comb.x + comb.long + side * 0.62 * style.height, style, 270)
    work.numerals(rule, rule.multiples(1 if inches else 5), comb, figures)
    work.texts = [text for text in work.texts if text.box.anchor[1] > rule.end + 0.05]
    return comb


def _draw_grip(canvas: Canvas, edge: float, sleeve: float, barrel: Barrel) -> float:
    """The bare thimble, its knurl and the ratchet. Return the radius of its lip."""
    chance, metal = canvas.chance, barrel.finish.metal
    grip, cone = edge - chance.uniform(1.3, 2.6), edge - chance.uniform(0.35, 0.65)
    lip = chance.choice([sleeve + 0.06, sleeve + 0.06, sleeve + 0.12, 1])
    barrel.draw(canvas, (0.55, grip - 4.6), (0.55, grip - 2), metal)
    barrel.draw(canvas, (1, grip - 3), (1, cone), metal)
    starts = barrel.ring(1, grip)[0] + np.outer(1 + np.sin(np.linspace(-1.4, 1.4, 22)), [1, 0])
    if chance.odds(0.5):
        canvas.fill(bars(starts, starts - [0, 2.7], 0.035, 0.035), BLACK, chance.uniform(0.3, 0.7))
    else:
        speckle = chance.generator().integers(0, 255, (48, 48, 1), np.uint8)
        canvas.paste(box(-1.02, 1.02, grip - 2.8, grip), speckle.repeat(3, axis=2), chance.uniform(0.25, 0.6))
    barrel.groove(canvas, 1, grip + chance.uniform(0.05, 0.2), 0.03, chance.uniform(0, 0.8))
    if not barrel.finish.diagram:
        barrel.groove(canvas, sleeve, edge, chance.uniform(0.04, 0.2), chance.uniform(0, 0.3))
    barrel.draw(canvas, (1, cone), (lip, edge), mix(metal, WHITE, chance.uniform(-0.3, 0.3)))
    barrel.groove(canvas, lip, edge, chance.uniform(0.01, 0.03), chance.uniform(0.2, 0.9))
    return lip


def _draw_thimble(
    work: Print, edge: float, shown: float, divisions: int, barrel: Barrel, comb: Comb, style: Lettering, lip: float
) -> None:
    """Divisions round a cone, rising to the left."""
    chance, radius = work.canvas.chance, min(lip, 0.92)
    marks = np.arange(round(shown) - divisions // 4, round(shown) + divisions // 4 + 1)
    angles = (shown - marks) * 2 * np.pi / divisions + np.arcsin(barrel.index / radius)
    marks, angles = marks[abs(angles) < 1.3], angles[abs(angles) < 1.3]
    x, major, short = radius * np.sin(angles), marks % 5 == 0, chance.uniform(0.24, 0.4)
    long, feet = short + chance.uniform(0.08, 0.2), np.c_[x, edge + barrel.sag * x**2]
    along = np.c_[x * (1 / radius - 1) / 0.6, -np.ones(len(x))]
    lines = bars(feet, feet + along * np.where(major, long, short)[:, None], 0.9 * comb.width, 0.9 * comb.width)
    work.canvas.fill(lines, comb.colour)
    ticks = feet + along * short / 2
    work.ticks.append(np.c_[ticks, major])
    style, every = replace(style, height=style.height * chance.uniform(0.85, 1.2)), divisions == 25 and chance.odds(0.6)
    back = long + chance.uniform(0.2, 0.32)
    for mark, angle, tick in zip(marks.tolist(), angles.tolist(), ticks, strict=True):
        if abs(angle) < 1.1 and (mark % 5 == 0 or every):
            height = np.cos(angle) * (0.13 if mark % 5 else style.height)
            flat = replace(style, height=height, squeeze=style.squeeze / np.cos(angle))
            at = barrel.ring(np.sin(angle), edge - (short + 0.2 if mark % 5 else back))[-1]
            work.texts.append(work.canvas.write(str(mark % divisions), at, flat, 270, TextKind.NUMERAL).at_tick(tick))


def _barrel(canvas: Canvas, finish: Finish) -> Barrel:
    chance = canvas.chance
    if finish.diagram:
        return Barrel(finish, 0, 0, chance.uniform(-0.4, 0.2), chance.choice([0, 0.4]))
    sag, roll = chance.uniform(-0.1, 0.28) * chance.odds(0.7), chance.uniform(-0.2, 0.2) * chance.odds(0.5)
    contrast = chance.uniform(0.3, 1.3 if canvas.rough else 0.8)
    return Barrel(finish, sag * (1 if canvas.rough else 0.4), roll * canvas.rough, chance.uniform(-0.7, 0.6), contrast)


@appearance("micrometer", 1.6, "length", aspects=(0.6, 2.0), turns_deg=(90, 90, 90, 60, 120))
def micrometer(canvas: Canvas, aspect: float) -> list[Drawn]:
    chance, work, finish = canvas.chance, Print(canvas), Finish.any(canvas, 14)
    inches, edge, barrel = chance.odds(0.25), 1 - aspect, _barrel(canvas, finish)
    per_mm = chance.uniform(0.11, 0.21) if finish.diagram else chance.uniform(0.105, 0.16)
    value = round((aspect - edge) / per_mm / 25.4, 3) if inches else round((aspect - edge) / per_mm, 2)
    start, sleeve = aspect + chance.uniform(0.25, 0.8), chance.uniform(0.7, 0.85)
    if not finish.diagram:
        cast_shadow(canvas, box(-0.85, 0.85, edge - 4, start), finish.shadow, finish.depth)
    if not finish.diagram or chance.odds(0.5):
        _draw_frame(canvas, start, barrel)
    barrel.draw(canvas, (sleeve, edge - 0.1), (sleeve, start), finish.metal)
    style = finish.lettering(canvas, (0.18, 0.28))
    comb = _draw_sleeve(work, Rule(0, value * (10 if inches else 1), aspect, edge), inches, barrel, style)
    line = box(-comb.width / 2, comb.width / 2, edge, aspect + 0.2 * chance.odds(0.6))
    canvas.fill(line + [barrel.index, 0], finish.ink)
    lip, divisions = _draw_grip(canvas, edge, sleeve, barrel), 25 if inches else 50
    _draw_thimble(work, edge, value * (1000 if inches else 100) % divisions, divisions, barrel, comb, style, lip)
    parts = work.parts(Instrument.MICROMETER, aspect, -aspect, [along_axis(aspect, edge)])
    return [Drawn(parts, value, UNITS["inch" if inches else "mm"], 0.001 if inches else 0.01)]
