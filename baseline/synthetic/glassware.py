"""Round glass and the liquid in it: what they do to the light from behind, their surfaces and their drops."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from baseline.synthetic.canvas import Canvas, Piece, arc
from baseline.synthetic.chance import BLACK, BLUE, STEEL, WHITE, Chance, Colour, mix
from baseline.synthetic.rules import box
from geometry.plane import Array, length, transform

MILK, OIL, TEA, COFFEE, BLOOD = (238, 234, 220), (225, 195, 60), (190, 105, 30), (55, 30, 20), (140, 18, 25)
GLINT = (255, 255, 255)
_TURN = np.linspace(0, np.pi, 16)
_DROP = arc(1)[::15]


@dataclass(frozen=True)
class Body:
    """A round glass, seen from a little above or below."""

    middle: float
    heights: tuple[float, ...]  # from its top to its bottom
    radii: tuple[float, ...]
    slant: float = 0.0  # how flat its circles look at y = 0; positive from above
    nearness: float = 0.0  # how fast that grows with y, as it does for a camera close by

    @property
    def top(self) -> float:
        return self.heights[0]

    @property
    def bottom(self) -> float:
        return self.heights[-1]

    def radius(self, y: float) -> float:
        return float(np.interp(y, self.heights, self.radii))

    def _at(self, y: Array | float, across: Array, depth: Array) -> Array:
        """Points on the circle whose front crosses the axis at y, from their places on a unit circle."""
        radius = np.interp(y, self.heights, self.radii)
        nearer = radius * depth - np.maximum(0, radius**2 - self.middle**2) ** 0.5
        points = np.empty((*across.shape, 2))
        points[..., 0], points[..., 1] = self.middle + radius * across, y + (self.slant + self.nearness * y) * nearer
        return points

    def edge(self, y: float, side: int = 1) -> Array:
        """The front (1) or back (-1) half of a circle, from left to right."""
        return self._at(y, -np.cos(_TURN), side * np.sin(_TURN))

    def disc(self, y: float) -> Array:
        return np.vstack([self.edge(y), self.edge(y, -1)[::-1]])

    def between(self, top: float, bottom: float) -> Array:
        """The outline of the front wall."""
        ys = np.array([y for y in self.heights if top < y < bottom])
        if not len(ys):
            return np.vstack([self.edge(top), self.edge(bottom)[::-1]])
        left, right = (self._at(ys, np.full(len(ys), side), np.zeros(len(ys))) for side in (-1.0, 1.0))
        return np.vstack([self.edge(top), right, self.edge(bottom)[::-1], left[::-1]])

    def wrap(self, points: Array) -> Array:
        """Where flat print lies on the wall. The axis stays where it is."""
        radius = np.interp(points[..., 1], self.heights, self.radii)
        axis = np.arcsin(self.middle / np.maximum(radius, abs(self.middle)))
        angle = np.minimum(1.55, np.maximum(-1.55, points[..., 0] / radius - axis))
        return self._at(points[..., 1], np.sin(angle), np.cos(angle))


@dataclass(frozen=True)
class Medium:
    """What a stretch of a vessel does to the view behind it."""

    colour: Colour
    cloud: float  # the share of the view that its own colour replaces
    dye: float = 0.0  # how far it filters the rest
    zoom: float = 1.0  # the width of the view that it shows, in its own widths; a lens mirrors the view
    lift: float = 0.0  # how far it moves the view along the axis
    rim: float = 0.0  # how much darker it is towards its sides
    gloss: float = 0.0  # the strength of the reflections that run down it
    lights: int = 0  # seeds those, so that they run on past a level


def any_glass(canvas: Canvas) -> Medium:
    chance = canvas.chance
    tone = chance.choice([WHITE] * 5 + [STEEL, STEEL, BLACK, mix(WHITE, OIL, 0.4), mix(WHITE, BLUE, 0.2)])
    cloud = chance.log_uniform(0.08, 0.9) if canvas.rough else chance.uniform(0.6, 0.92)
    rim, gloss = chance.uniform(-0.3, 0.5), chance.log_uniform(0.1, 0.9 if canvas.rough else 0.35)
    return Medium(chance.near(tone, 12), cloud, 0, chance.uniform(1, 1.15), 0, rim, gloss, chance.getrandbits(32))


def any_liquid(canvas: Canvas, glass: Medium, clear: bool) -> Medium:
    chance = canvas.chance
    lens = replace(
        glass, zoom=chance.choice([-1, -1, 0.3]) * chance.log_uniform(0.4, 3), lift=chance.gauss(0, 1.2),
        rim=chance.uniform(-0.2, 0.8),
    )  # fmt: skip
    if clear:
        shift = chance.uniform(0, 0.3) if canvas.rough else chance.uniform(0.15, 0.35)
        colour = mix(glass.colour, chance.choice([BLACK, STEEL, mix(BLUE, STEEL, 0.5)]), shift)
        return replace(lens, colour=colour, cloud=glass.cloud * chance.uniform(0.4 if canvas.rough else 0.85, 1.05))
    dyes = [chance.colour((0.6, 1), (0.55, 1))] * 6 + [chance.colour((0.1, 0.5), (0.7, 1))] * 2
    colour = chance.near(chance.choice([*dyes, OIL, TEA, *[MILK, COFFEE, BLOOD] * canvas.rough]), 12)
    return replace(lens, colour=colour, cloud=chance.uniform(0.3 if canvas.rough else 0.6, 0.97), dye=1)


def _reflections(medium: Medium, across: Array) -> Array:
    """From -1 to 1: soft streaks, which fade in and out along the glass."""
    noise = np.random.default_rng(medium.lights)
    places = np.linspace(-1, 1, 96)
    streaks = np.exp(-(((places - noise.uniform(-1, 1, (5, 1))) / np.exp(noise.uniform(-4, -1.2, (5, 1)))) ** 2))
    sheet = (noise.uniform(-0.3, 1, (6, 5)) * noise.uniform(-0.6, 1, 5) @ streaks).astype(np.float32)
    rows = np.linspace(0, 5, len(across), dtype=np.float32)[:, None].repeat(across.shape[1], 1)
    return np.asarray(cv2.remap(sheet, (across + 1) * 47.5, rows, cv2.INTER_LINEAR), np.float32)


def see_through(canvas: Canvas, body: Body, outline: Array, medium: Medium, behind: np.ndarray | None = None) -> None:
    """Fill an outline with what shows of the pixels behind it."""
    (left, top), (right, bottom) = outline.min(axis=0) - 0.05, outline.max(axis=0) + 0.05
    corners = box(left, right, top, bottom)
    seen = transform(canvas.matrix, corners)
    sides = np.clip(length(seen[[1, 3]] - seen[0]) / 2.5, 4, 600)
    columns, rows = np.maximum(4, sides * min(1, np.sqrt(canvas.pixels.size / 160 / sides.prod()))).astype(int)
    x, y = np.linspace(left, right, columns, dtype=np.float32), np.linspace(top, bottom, rows, dtype=np.float32)
    radius = np.interp(y, body.heights, body.radii).astype(np.float32)[:, None]
    across = np.clip((x - np.float32(body.middle)) / radius, -1, 1)
    square = across * across
    source = np.empty((rows, columns, 2), np.float32)
    source[..., 0] = body.middle + radius * across * (medium.zoom + (medium.zoom - 1) * square)
    source[..., 1] = y[:, None] + medium.lift * (1 - square)
    places = np.clip(cv2.perspectiveTransform(source, canvas.matrix), -8000, 8000)
    behind = canvas.pixels if behind is None else behind
    view = cv2.remap(behind, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
    colour = np.array(medium.colour)
    passed = (1 - medium.cloud) * (1 + medium.dye * (colour / 230 - 1))
    view = cv2.transform(cv2.blur(view, (2, 2)), np.c_[np.diag(passed), medium.cloud * colour])
    light = np.clip(medium.gloss * _reflections(medium, across) - medium.rim * square * square, -0.9, 0.9)
    lit = cv2.cvtColor((light > 0).astype(np.uint8) * 255, cv2.COLOR_GRAY2RGB)
    share = abs(light).astype(np.float32)
    canvas.stamp_within(outline, corners, np.asarray(cv2.blendLinear(lit, view, share, 1 - share), np.uint8))


def _ragged_band(canvas: Canvas, line: Array, height: float, colour: Colour, opacity: float) -> None:
    """Above a line, swelling and thinning as reflections do."""
    swell = np.interp(_TURN, np.linspace(0, np.pi, 7), [canvas.chance.uniform(0.25, 1.3) for _ in range(7)])
    canvas.fill(np.vstack([line, (line - np.outer(swell * height, [0, 1]))[::-1]]), colour, opacity)


def draw_drops(canvas: Canvas, body: Body, top: float, bottom: float, count: int, size: float) -> None:
    """Or bubbles: each is dark with a bright spot."""
    chance = canvas.chance
    noise = chance.generator()
    ys, angles = top + (bottom - top) * noise.random(count), noise.uniform(-1.2, 1.2, count)
    centres = body.wrap(np.c_[angles * np.interp(ys, body.heights, body.radii) + body.middle, ys])[:, None]
    shapes = _DROP * size * np.exp(noise.normal(0, 0.45, (count, 1, 1))) * [1, chance.uniform(1, 1.5)]
    canvas.fill(centres + shapes, BLACK, chance.uniform(0.1, 0.35))
    canvas.fill(centres + shapes * 0.55 + [0, size / 3], GLINT, chance.uniform(0.2, 0.7))


def draw_meniscus(canvas: Canvas, body: Body, level: float, liquid: Medium) -> None:
    """Dark and bright bands, whose foot is the level."""
    chance, front = canvas.chance, body.edge(level)
    thick = chance.log_uniform(0.04, 0.28 if canvas.rough else 0.12)
    tones = [mix(liquid.colour, BLACK, chance.uniform(0.5, 0.9)), mix(liquid.colour, GLINT, 0.85)]
    first, second = tones[:: chance.choice([1, 1, -1]) if canvas.rough else 1 if sum(liquid.colour) > 300 else -1]
    least = 0.05 if liquid.dye and liquid.colour[2] < 190 else 0.3 if canvas.rough else 0.65
    canvas.stroke(body.edge(level, -1), thick / 2, chance.choice(tones), chance.uniform(0.1, 0.55))
    if body.radius(level) < 1.8 and chance.odds(0.5):  # in a narrow tube it climbs the wall
        climb = np.outer(np.cos(_TURN) ** 2, [0, thick * 1.5])
        canvas.fill(np.vstack([front - climb, body.edge(level - 1.6 * thick)[::-1]]), first, chance.uniform(0.2, 0.6))
    if chance.odds(0.7):
        _ragged_band(canvas, front - [0, thick * 0.7], thick, second, chance.uniform(0.2, 0.8))
    _ragged_band(canvas, front, thick, first, chance.uniform(least, 0.9))


def draw_liquid(canvas: Canvas, body: Body, level: float, liquid: Medium, behind: np.ndarray | None = None) -> None:
    chance = canvas.chance
    see_through(canvas, body, body.between(level, body.bottom), liquid, behind)
    disc = body.disc(level)
    sheen = mix(liquid.colour, chance.choice([WHITE, WHITE, BLACK]), chance.uniform(0.1, 0.6))
    canvas.fill(disc, sheen, chance.uniform(0.5, 0.95) if liquid.dye else chance.uniform(0.05, 0.5))
    if chance.odds(0.4):  # a lamp or a ripple, mirrored in the surface
        ripple = (disc - disc.mean(axis=0)) * chance.uniform(0.4, 0.9) + disc.mean(axis=0)
        start, tone = chance.randint(0, 22), chance.choice([GLINT, GLINT, BLACK])
        canvas.stroke(ripple[start : start + chance.randint(6, 30)], chance.log_uniform(0.03, 0.2), tone, 0.4)
    if canvas.rough and liquid.dye and chance.odds(0.12):  # foam
        head = max(body.top, level - chance.uniform(0.15, 0.7))
        canvas.fill(body.between(head, level), mix(liquid.colour, WHITE, 0.7), 0.85)
        draw_drops(canvas, body, head, level, 50, 0.05)
    elif chance.odds(0.12):
        draw_drops(canvas, body, level + 0.1, body.bottom, chance.randint(8, 70), chance.uniform(0.02, 0.06))
    draw_meniscus(canvas, body, level, liquid)


def draw_walls(canvas: Canvas, body: Body) -> None:
    """The outline, the lip and the thick base."""
    chance, outline = canvas.chance, body.between(body.top, body.bottom)
    tones = chance.sample([BLACK, STEEL, GLINT, GLINT], 2)
    canvas.stroke(np.vstack([outline, outline[:1]]), chance.log_uniform(0.03, 0.14), tones[0], chance.uniform(0.1, 0.6))
    lip = (body.disc(body.top) - [body.middle, 0]) * [chance.uniform(1, 1.12), 1] + [body.middle, 0]
    canvas.stroke(lip, chance.uniform(0.05, 0.2), tones[1], chance.uniform(0.3, 0.8))
    floor, thick = body.bottom - chance.uniform(0.05, 0.3), chance.uniform(0.08, 0.3)
    _ragged_band(canvas, body.edge(floor, chance.choice([1, 1, -1])), thick, tones[1], chance.uniform(0.1, 0.5))


def draw_filled(canvas: Canvas, body: Body, level: float, clear: bool) -> Medium:
    """A glass that is filled to a level. Return the liquid."""
    chance, glass, behind = canvas.chance, any_glass(canvas), canvas.pixels.copy()
    liquid = any_liquid(canvas, glass, clear)
    if canvas.print_only:
        sides = [np.c_[body.middle + way * np.array(body.radii), body.heights] for way in (-1, 1)]
        canvas.leave(Piece("vessel", np.vstack(sides), glass.colour))
        canvas.pixels[:] = glass.colour
        return liquid
    see_through(canvas, body, body.between(body.top, level), glass)
    if chance.odds(0.2):
        count = chance.randint(5, 150 if canvas.rough else 25)
        draw_drops(canvas, body, body.top, level, count, chance.uniform(0.03, 0.07))
    draw_liquid(canvas, body, level, liquid, behind)
    draw_walls(canvas, body)
    return liquid


def any_view(canvas: Canvas, body: Body) -> Body:
    """The same glass from some height, and at times from close by."""
    if canvas.print_only:
        return body
    chance, share = canvas.chance, 1 if canvas.rough else 0.4
    nearness = chance.choice([0, chance.uniform(0, 0.4)]) / (body.bottom - body.top)
    return replace(body, slant=share * chance.gauss(0.1, 0.13), nearness=share * nearness)


def rounded(chance: Chance, top: float, bottom: float, radii: tuple[float, float], middle: float = 0) -> Body:
    """A straight or tapering wall that curves in to its base, below `bottom`."""
    corner = chance.uniform(0.1, 0.3) * radii[1]
    heights = (top, bottom, bottom + 0.7 * corner, bottom + corner)
    return Body(middle, heights, (*radii, radii[1] - 0.3 * corner, radii[1] - corner))
