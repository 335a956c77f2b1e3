"""The bodies of calipers and micrometers, without their print. The beam or the spindle lies along y."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering, slab
from baseline.synthetic.chance import BLACK, BRASS, STEEL, WHITE, Colour, mix
from baseline.synthetic.metalwork import brushed, coat, draw_knurl, draw_screws, polish
from baseline.synthetic.rules import Comb, Print, Rule, box
from baseline.synthetic.shadows import cast_shadow
from baseline.synthetic.things import draw_table, draw_thing
from geometry.plane import Array, affine, length, normal, ray, rotation


@dataclass(frozen=True)
class Finish:
    metal: Colour
    ink: Colour
    ground: Colour
    diagram: bool  # flat, on plain paper
    contrast: float  # of the metal's sheen
    shadow: Array  # how far one falls from a plate
    depth: float  # how dark that is
    engraved: bool = False  # whether one side of each line catches the light

    @classmethod
    def any(cls, canvas: Canvas, reach: float) -> Self:
        """Draw what the instrument lies on, and choose its colours."""
        chance, sheet = canvas.chance, box(-reach, reach, -reach, reach)
        if chance.odds(0.18):
            canvas.fill(sheet, WHITE)
            metal = mix(
                chance.choice([STEEL, STEEL, chance.colour((0.2, 0.7), (0.8, 1))]), WHITE, chance.uniform(0.2, 1)
            )
            return cls(metal, chance.near(BLACK), WHITE, True, chance.choice([0, 0, 0.08]), np.zeros(2), 0)
        ground: Colour = STEEL
        if chance.odds(0.15):  # as in a catalogue
            canvas.fill(sheet, ground := chance.near(WHITE, 10))
        elif chance.odds(0.65):
            ground = draw_table(canvas, sheet)
        if chance.odds(0.12):
            metal, ink = chance.near(mix(BLACK, STEEL, chance.uniform(0.1, 0.4)), 8), chance.near(WHITE)
        else:
            metal = mix(STEEL, chance.choice([WHITE] * 4 + [BLACK, BRASS, chance.colour()]), chance.uniform(0, 0.55))
            ink = mix(BLACK, metal, chance.uniform(0, 0.7 if canvas.rough else 0.4) * chance.odds(0.7))
        contrast = chance.log_uniform(0.04, 0.26 if canvas.rough else 0.16)
        shadow = ray(chance.uniform(0, 360)) * chance.log_uniform(0.15, 1.1)
        return cls(metal, ink, ground, False, contrast, shadow, chance.uniform(0.1, 0.7), chance.odds(0.3))

    def lettering(self, canvas: Canvas, heights: tuple[float, float]) -> Lettering:
        chance = canvas.chance
        return Lettering(canvas.assets.any_font(chance), chance.uniform(*heights), self.ink, chance.uniform(0.65, 1.05))

    def cut(self, work: Print, rule: Rule, step: float, parts: int, comb: Comb) -> None:
        """Draw and label a row of lines."""
        if self.engraved:
            beside = work.canvas.within(affine(np.eye(2), (0, np.copysign(0.6 * comb.width, self.shadow[1]))))
            Print(beside).comb(rule, step, parts, replace(comb, colour=mix(self.metal, WHITE, 0.6)))
        work.comb(rule, step, parts, comb)


def draw_plate(canvas: Canvas, outline: Array, colour: Colour, finish: Finish, height: float = 1) -> None:
    """A flat piece with its shadow and its edge. `height` is a share of a whole plate's, above what it lies on."""
    chance = canvas.chance
    if finish.diagram:
        sides = normal(np.roll(outline, -1, axis=0) - outline)
        sides /= length(sides)[:, None] + 1e-9
        for way in (1, -1):  # one of the two is outwards
            canvas.fill(outline + way * 0.013 * (sides + np.roll(sides, 1, axis=0)), finish.ink)
    elif height:
        cast_shadow(canvas, outline, finish.shadow * height, finish.depth)
        canvas.fill(outline + 0.15 * height * finish.shadow[::-1], mix(colour, BLACK, chance.uniform(0.3, 0.8)))
    if finish.contrast:
        coat(canvas, outline, brushed(chance, colour, np.ptp(outline, axis=0), finish.contrast))
    else:
        canvas.fill(outline, colour)


def draw_jaws(canvas: Canvas, fixed: float, moving: float, beam: float, mm: float, finish: Finish) -> None:
    """Their faces lie at two values of y, at times with something between them."""
    chance, gap = canvas.chance, fixed - moving
    reach, thick = chance.uniform(28, 48) * mm, chance.uniform(10, 17) * mm
    if chance.odds(0.08):  # on some makes they point away from the vernier
        canvas = canvas.within(affine(np.diag([-1, 1]), (-beam, 0)))
    if gap > 4 * mm and chance.odds(0.55):
        half = np.array([min(0.4 * reach, gap * chance.uniform(0.4, 0.7)), gap / 2])
        draw_thing(canvas, np.array([reach - half[0] / 2, fixed - gap / 2]), half, finish.ground)
    relief, tip = chance.choice([0, 0.1, 0.15]), chance.uniform(0.15, 0.5)
    face = [[0, relief], [0.38, relief], [0.42, 0], [1, 0], [0.98, 0.6 * tip], [0.88, tip]]
    outer = np.array([*face, [0.3, chance.uniform(0.75, 0.95)], [0.2, 1], [0, 1]]) * [reach, thick]
    bevel = np.array([[0.66, 0], [1, 0], [0.98, 0.6 * tip], [0.66, 0.5 * tip]]) * [reach, thick]
    horn = np.array([[0, -1], [-6, -1], [-7, 0], [-18, 0], [-15, -3], [-10, -5.5], [-4, -6], [0, -8]]) * mm - [beam, 0]
    jaws = [outer, horn] if chance.odds(0.88) else [outer]
    for y, way in [(fixed, 1), (moving, -1)]:
        colour = mix(finish.metal, BLACK, chance.uniform(-0.1, 0.2))
        for jaw in jaws:
            draw_plate(canvas, jaw * [1, way] + [0, y], colour, finish)
        canvas.fill(bevel * [1, way] + [0, y], chance.choice([BLACK, WHITE]), chance.uniform(0.05, 0.5))


def draw_slider(
    canvas: Canvas, beam: float, depth: float, ends: tuple[float, float], finish: Finish, bare: bool
) -> None:
    """The plate that bears the vernier, `depth` wide; and unless `bare`, its far side, screws and thumb rest."""
    chance, colour = canvas.chance, mix(finish.metal, BLACK, canvas.chance.uniform(-0.2, 0.25))
    far, bevel = -beam - chance.uniform(0.9, 1.4), chance.uniform(0.85, 1)
    if not bare:
        knob = canvas.within(affine(rotation(270), (far, ends[0] + (ends[1] - ends[0]) * chance.uniform(0.3, 0.7))))
        knob.fill(box(-0.22, 0.22, -0.5, 0.1), mix(colour, BLACK, 0.4))
        draw_knurl(knob, (chance.uniform(0.45, 0.75), 0.28), (0, -0.6), chance.choice([colour, colour, BLACK]))
        rest = slab(0.8, chance.choice([0.8, 1.3]), (depth + 0.1, ends[0] + 1.2), chance.choice([2, 2, 3]))
        polish(canvas, rest, chance.choice([colour, colour, mix(colour, BLACK, 0.7)]), 2 * finish.contrast)
    plates = [(0.015, depth, 0.015, bevel)] + [(far, -beam, -beam - 0.8 * bevel, -beam)] * (not bare)
    for left, right, start, end in plates:
        draw_plate(canvas, box(left, right, *ends), colour, finish, 0.25)
        if not finish.diagram and chance.odds(0.7):  # the bevel faces another light
            canvas.fill(box(start, end, *ends), chance.choice([BLACK, WHITE, WHITE]), chance.uniform(0.05, 0.35))
    canvas.fill(box(0, chance.uniform(0.012, 0.04), *ends), BLACK, chance.uniform(0.15, 0.9))
    if not bare and depth > 1.3 and chance.odds(0.7):
        rows = np.linspace(ends[0] + 0.5, ends[1] - 0.5, chance.choice([2, 3]))
        draw_screws(canvas, np.array([[x, y] for y in rows for x in (far + 0.2, depth - 0.22)]), 0.18, colour)


def draw_maker(work: Print, centre: tuple[float, float], style: Lettering) -> None:
    chance = work.canvas.chance
    word = chance.choice(["STAINLESS", "HARDENED", "INOX", *[clutter.any_word(chance)[:8]] * 3])
    work.word(word, centre, replace(style, height=min(style.height, 1.7 / len(word))), 270)
