"""A meter's small dials of ten digits, and the leak wheel that looks like one."""

from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from baseline.synthetic.canvas import Canvas, Lettering, arc, band, bars, mirrored, tinted
from baseline.synthetic.chance import BLACK, BLUE, RED, STEEL, WHITE, Chance, Colour, mix
from geometry.parts import Parts, Pointer, Ticks, Turn
from geometry.plane import Array, affine, ray, rotation
from geometry.regions import CORNERS, Instrument, Region

FACE_PX, FACE_REACH = 128, 1.1


def _any_hand(chance: Chance, stout: bool) -> tuple[Array, float, float]:
    """An outline that points up, its reach, and its hub's radius."""
    reach = chance.uniform(0.58, 1.02)
    hub = min(chance.uniform(0.22, 0.56), 0.56 * reach) if stout else chance.uniform(0.07, 0.18)
    tip, shape = chance.choice([0.005, 0.02, 0.05]), chance.choice(["drop", "drop", "beak", "beak", "triangle", "kite"])
    if shape == "drop":
        side = arc(hub, np.degrees(np.arccos(hub / reach)), 180)
    elif shape == "beak":  # a round hub, with a narrow point standing out of it
        side = arc(hub, chance.uniform(18, 55), 180)
    elif shape == "triangle":
        side = np.array([[0.85 * hub, 0.55 * hub], [0.6 * hub, 0.8 * hub]])
    else:
        side = np.array([[0.9 * hub, 0], [0.5 * hub, 0.9 * hub]])
    if not stout and chance.odds(0.6):
        side = np.vstack([side[side[:, 1] < 0.7 * hub], [[0.5 * hub, min(0.55 * reach, hub * chance.uniform(1.5, 3))]]])
    side = np.vstack([[[tip, -reach]], side])
    return mirrored(side), reach, hub


def _print_face(canvas: Canvas, way: int, style: Lettering, seed: int, bare: bool) -> np.ndarray:
    """The coverage of its ring, ticks and numerals. A `bare` one may lack numerals, so that only its place tells."""
    look, scale = Chance(seed), FACE_PX / 2 / FACE_REACH
    pixels, white = np.zeros((FACE_PX, FACE_PX, 3), np.uint8), (255, 255, 255)
    sheet = replace(canvas, pixels=pixels, matrix=affine(scale * np.eye(2), np.full(2, (FACE_PX - 1) / 2)))
    outside, line, upright = look.odds(0.25), look.uniform(0.02, 0.07), look.odds(0.75)
    ring, lane = (look.uniform(0.55, 0.66), 0.84) if outside else (1.0, look.uniform(0.62, 0.74))
    if look.odds(0.7):
        sheet.fill(band(ring - line, ring), white)
    ways, depth = ray(np.arange(10) * 36.0), look.uniform(0.06, 0.17)
    digits = range(0, 10, look.choice([1] * 7 + [2, 5])) if not (bare and look.odds(0.1)) else range(0)
    depth *= 1 if len(digits) == 10 else 1.6
    sheet.fill(bars(ways * ring, ways * (ring - depth), line * look.choice([1, 1, 2]), line), white)
    if look.odds(0.2):
        halves = ray(np.arange(10) * 36.0 + 18)
        sheet.fill(bars(halves * ring, halves * (ring - 0.55 * depth), 0.6 * line, 0.6 * line), white)
    style = replace(style, colour=white, height=look.uniform(0.18, 0.36), squeeze=look.uniform(0.75, 1.05))
    for digit in digits:
        sheet.write(str(digit), lane * ray(way * 36 * digit), style, 0 if upright else way * 36 * digit)
    return pixels[..., 0]


@dataclass(frozen=True)
class Decades:
    """What the small dials of one meter share."""

    faces: dict[int, np.ndarray]  # by the way that the numerals climb
    disc: tuple[Colour, float]  # what tints a face, and how much
    outline: Array
    reach: float
    hub: float
    cap: tuple[Colour, float]  # on the hub, and its share of it
    lift: Array  # how far parallax moves the hands
    shadow: Array

    @classmethod
    def any(cls, canvas: Canvas, style: Lettering, ways: set[int], stout_odds: float) -> Self:
        chance, seed = canvas.chance, canvas.chance.getrandbits(32)
        faces = {way: _print_face(canvas, way, style, seed, canvas.rough and ways == {1}) for way in ways}
        disc = chance.choice([WHITE, BLACK]), chance.choice([0, 0, 0.12, 0.22])
        cap = chance.choice([WHITE, BLACK, BLACK, STEEL]), chance.uniform(0.15, 0.75)
        lift, shadow = (ray(chance.uniform(0, 360)) * abs(chance.gauss(0, spread)) for spread in (0.075, 0.12))
        return cls(faces, disc, *_any_hand(chance, chance.odds(stout_odds)), cap, lift, shadow)

    def draw(self, canvas: Canvas, turns: float, way: int, ink: Colour, hand: Colour) -> Parts:
        """One, within the unit circle."""
        chance, bearing = canvas.chance, way * 360 * turns
        lift = self.lift + [chance.gauss(0, 0.015), chance.gauss(0, 0.015)]
        if self.disc[1]:
            canvas.fill(arc(1), *self.disc)
        wear = chance.uniform(0.4, 1) if canvas.rough and chance.odds(0.3) else 1
        canvas.stamp(CORNERS * FACE_REACH, tinted(cv2.convertScaleAbs(self.faces[way], alpha=wear), ink))
        turn = rotation(bearing).T
        shape = self.outline @ turn + lift
        canvas.fill(shape + self.shadow, BLACK, chance.uniform(0.12, 0.35))
        canvas.fill(shape - 0.5 * lift, mix(hand, BLACK, 0.35))  # its side
        canvas.fill(shape, hand)
        if self.cap[1] > 0.45:  # a ridge along it catches the light
            facet = np.vstack([shape[: len(shape) // 2], lift + [0, 0.8 * self.hub] @ turn, lift])
            canvas.fill(facet, mix(hand, chance.choice([WHITE, BLACK]), chance.uniform(0, 0.3)))
        canvas.fill(arc(self.hub * self.cap[1], centre=1.3 * lift), mix(hand, self.cap[0], chance.uniform(0.15, 0.8)))
        if chance.odds(0.3):
            canvas.fill(arc(0.2 * self.hub, centre=lift + 0.6 * self.hub * ray(chance.uniform(0, 360))), WHITE, 0.6)
        ticks = Ticks.none(replace(Turn.of_unit_circle(4), fold=1, backwards=-20.0 * way))
        region = Region(np.zeros(2), np.eye(2), kind=Instrument.DECADE)
        return Parts(region, lift, (Pointer(lift, lift + self.reach * ray(bearing), colour=hand),), ticks, ())


def draw_leak_wheel(canvas: Canvas, centre: Array, radius: float) -> None:
    """A star, a cog, a triangle or a disc in sectors, which spins with the least flow and reads nothing."""
    chance = canvas.chance
    colour = chance.near(chance.choice([BLACK, BLACK, BLACK, RED, RED, STEEL, BLUE]))
    count, root = chance.choice([3, 4, 5, 6, 6, 6, 8, 12, 20]), chance.uniform(0.25, 0.6)
    root, blunt = 0.8 if count > 8 else root, chance.choice([0.02, 0.15, 0.25])
    bearings = (np.arange(count)[:, None] + [-0.3, -blunt, blunt, 0.3]) * 360 / count + chance.uniform(0, 360)
    star = (ray(bearings.ravel()) * np.tile([root, 1, 1, root], count)[:, None]) * radius + centre
    if chance.odds(0.25):
        canvas.fill(arc(radius * chance.uniform(1, 1.25), centre=centre), chance.choice([STEEL, WHITE, BLACK]), 0.7)
    canvas.fill(star + [chance.gauss(0, 0.1 * radius), chance.gauss(0, 0.1 * radius)], BLACK, 0.25)
    canvas.fill(star, colour)
    cap = mix(colour, chance.choice([STEEL, WHITE, RED]), chance.random())
    canvas.fill(arc(radius * chance.uniform(0.1, 0.35), centre=centre), cap)
