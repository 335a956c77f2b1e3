"""The round metal cases of compasses, stopwatches and indicators, whose walls show when they are seen aslant."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, arc, band, slab
from baseline.synthetic.chance import BLACK, BRASS, STEEL, WHITE, Colour, mix
from baseline.synthetic.metalwork import draw_knurl, polish
from baseline.synthetic.shadows import cast_shadow
from geometry.parts import Parts, Ticks
from geometry.plane import Array, affine, jacobian, length, ray, rotation

STEEPEST = 1.6  # the tangent of a tilt


def lean(canvas: Canvas) -> Array:
    """How far parallax moves, in the plane, what lies one unit above it."""
    _, (wide, narrow), (_, squashed) = np.linalg.svd(jacobian(canvas.matrix, np.zeros(2)))
    away = 1 if squashed @ canvas.matrix[2, :2] * canvas.matrix[2, 2] >= 0 else -1
    return np.asarray(away * squashed * min(np.sqrt(max((wide / narrow) ** 2 - 1, 0)), STEEPEST))


@dataclass(frozen=True)
class PocketCase:
    """A drum about a face at the origin."""

    metal: Colour
    gloss: float
    opening: float  # the radii of its rim
    outer: float
    top: Array  # where the centres of its rim and of its base appear
    base: Array
    shadow: Array  # how far one falls from what lies one unit up

    @classmethod
    def any(cls, canvas: Canvas, depth: float) -> Self:
        """`depth` is the most that the face may lie below the rim."""
        chance, up = canvas.chance, lean(canvas)
        metals = [STEEL, STEEL, mix(STEEL, WHITE, 0.5), BRASS, mix(BRASS, BLACK, 0.45), mix(BLACK, STEEL, 0.15)]
        metal = chance.near(chance.choice(metals), 12) if chance.odds(0.9) else chance.colour()
        top = up * depth * chance.uniform(0.25, 1)
        opening = chance.uniform(1.01, 1.08) + float(length(top)) * (chance.uniform(0, 0.6) if canvas.rough else 1)
        outer, base = opening + chance.log_uniform(0.04, 0.38), top - up * (depth + chance.uniform(0.1, 0.35))
        shadow = ray(chance.uniform(0, 360)) * chance.uniform(0.1, 1.2)
        return cls(metal, chance.uniform(0.1, 0.65), opening, outer, top, base, shadow)

    @property
    def glass(self) -> Array:
        return arc(self.opening, centre=self.top)

    def draw_well(self, canvas: Canvas, paper: Colour) -> None:
        """The case's shadow, its inner wall and the bare face."""
        chance, face = canvas.chance, arc(min(self.opening, 1.05))
        if chance.odds(0.6):
            cast_shadow(canvas, arc(self.outer, centre=self.base), 0.35 * self.shadow, chance.uniform(0.2, 0.8))
        canvas.fill(self.glass, mix(chance.choice([self.metal, paper]), BLACK, chance.uniform(0.1, 0.8)))
        polish(canvas, face, paper, chance.uniform(0, 0.1 if sum(paper) > 300 else 0.35))
        if chance.odds(0.15):
            canvas.paste(face, clutter.texture(chance, canvas.assets, (96, 96)), chance.log_uniform(0.06, 0.3))

    def draw_rim(self, canvas: Canvas) -> None:
        """With its shadow on the face, and the outer wall. They cover the near edge of the face."""
        chance, round_ = canvas.chance, arc(1)
        if chance.odds(0.5):
            lit = round_ * self.opening + self.top + self.shadow * chance.uniform(0.05, 0.3)
            lit = self.top + (lit - self.top) / np.maximum(length(lit - self.top) / self.opening, 1)[:, None]
            canvas.fill(np.vstack([self.glass, lit[::-1]]), BLACK, chance.uniform(0.1, 0.45))
        hull = round_ * self.outer + np.where((round_ @ (self.base - self.top) > 0)[:, None], self.base, self.top)
        wall = mix(self.metal, BLACK, chance.uniform(0, 0.6))
        polish(canvas, np.vstack([hull, self.glass[::-1]]), wall, self.gloss)
        edge = self.outer - (self.outer - self.opening) * chance.uniform(0, 0.4)
        polish(canvas, band(self.opening, edge) + self.top, self.metal, self.gloss)
        for tone in chance.sample([BLACK, BLACK, WHITE, WHITE], chance.randint(1, 3)):
            radius, start = chance.uniform(self.opening, edge), chance.uniform(0, 360)
            groove = band(radius, radius + chance.log_uniform(0.006, 0.03), start, start + chance.choice([120, 360]))
            canvas.fill(groove + self.top, mix(self.metal, tone, chance.uniform(0.4, 1)))

    def draw_crown(self, canvas: Canvas, bearing_deg: float, size: float, bow: bool) -> None:
        """A winder or a pusher, and the ring to hang it by. Draw them before the rest."""
        chance, local = canvas.chance, canvas.within(affine(rotation(bearing_deg), (self.top + self.base) / 2))
        y = -self.outer - size * chance.uniform(0.9, 1.8)
        if bow:
            ring = band(1 - chance.uniform(0.12, 0.22), 1) * [1, chance.uniform(0.6, 1)] * chance.uniform(0.28, 0.45)
            polish(local, ring + [0, y - chance.uniform(0, 0.15)], self.metal, 0.5)
        polish(local, slab(size * chance.uniform(0.4, 0.7), 0.2, (0, y + 0.2)), self.metal, 0.5)
        draw_knurl(local, (size, 0.7 * size), (0, y), self.metal if chance.odds(0.8) else chance.colour())

    def draw_lid(self, canvas: Canvas, bearing_deg: float) -> None:
        """Open on its hinge. Draw it before the rest."""
        chance, local = canvas.chance, canvas.within(affine(rotation(bearing_deg), self.top))
        rise = chance.uniform(0.3, 1)
        for share in (1, chance.uniform(0.8, 0.95)):
            lid = arc(self.outer * share) * [1, rise] - [0, self.outer * (1 + rise) + 0.06]
            polish(local, lid, mix(self.metal, BLACK, chance.uniform(0, 0.5)), self.gloss)
        polish(local, slab(0.25, 0.09, (0, -self.outer - 0.03)), self.metal, 0.5)

    def in_sight(self, parts: Parts) -> Parts:
        """Without the print that the rim hides."""
        seen, ticks = length(parts.ticks.points - self.top) < self.opening, parts.ticks
        texts = (
            text for text in parts.texts if length(text.box.centre - self.top) < self.opening - text.box.height / 5
        )
        kept = Ticks(ticks.points[seen], ticks.scores[seen], ticks.major[seen], ticks.turn)
        return replace(parts, ticks=kept, texts=tuple(texts))
