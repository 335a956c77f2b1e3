"""A 3D scene as plain data. Its x and y are those of the instrument's plane, and z leads away from the viewer."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import ArrayLike

from baseline.synthetic.assets import Assets
from baseline.synthetic.backdrops import texture
from baseline.synthetic.canvas import Canvas, Piece
from baseline.synthetic.chance import WHITE, Chance, Colour, mix
from baseline.synthetic.scene import Drawn, Subject
from geometry.plane import Array, Pixels, affine, ray, rotation, transform
from geometry.regions import CORNERS

_ROOM_PX = 128
_TEXELS = 1.4  # for each pixel of the picture


@dataclass(frozen=True)
class Decal:
    """An RGB or RGBA picture, projected along z on to a rectangle about the origin, and mirrored beyond it."""

    pixels: Pixels
    half: tuple[float, float]


@dataclass(frozen=True)
class Finish:
    colour: Colour = WHITE
    decal: Decal | None = None  # in place of the colour; where it is transparent, `clear` holds
    gloss: float = 0.0  # the share of the room that it mirrors, seen head on
    metal: float = 0.0  # how far it is a tinted mirror
    clear: float = 0.0  # the share of light that passes
    refraction: float = 1.0  # its index


@dataclass(frozen=True)
class Mesh:
    points: Array  # (N, 3)
    faces: list[list[int]]
    finish: Finish
    smooth: bool = False
    shadow: bool = True


@dataclass(frozen=True)
class Camera:
    position: Array
    axes: Array  # (3, 3): its rows are the picture's right and down, and the line of sight
    focal_px: float
    size: int

    @classmethod
    def aimed(cls, position: Array, target: ArrayLike, roll_deg: float, unit_px: float, size: int) -> "Camera":
        """`unit_px` is how long a unit looks at the target."""
        distance = float(np.linalg.norm(sight := np.asarray(target) - position))
        right = np.cross([0, 1, 0], sight)
        axes = np.array([right, np.cross(sight, right), sight])
        axes /= np.linalg.norm(axes, axis=1, keepdims=True)
        return cls(position, affine(rotation(roll_deg)) @ axes, unit_px * distance, size)

    @property
    def matrix(self) -> Array:
        """(3, 4), from the scene to pixels."""
        lens = affine(self.focal_px * np.eye(2), np.full(2, (self.size - 1) / 2))
        return lens @ np.c_[self.axes, -self.axes @ self.position]

    def project(self, points: Array) -> Array:
        seen = points @ self.matrix[:, :3].T + self.matrix[:, 3]
        return seen[..., :2] / seen[..., 2:]

    def plane(self, height: float) -> Array:
        """The homography to pixels from the plane that stands this far above the face."""
        return self.matrix @ np.array([[1, 0, 0], [0, 1, 0], [0, 0, -height], [0, 0, 1]])


@dataclass(frozen=True)
class Light:
    """One lamp casts shadows. The room lights things evenly, and shows in whatever shines."""

    towards: tuple[float, ...]  # the lamp
    colour: Colour
    strength: float
    softness_deg: float
    ambient: float
    room: Pixels  # as a mirror ball shows it


@dataclass(frozen=True)
class Stage:
    camera: Camera
    light: Light
    meshes: list[Mesh]


Built = tuple[Stage, list[Drawn]]  # the instruments are in pixels, and the first has a value


def any_light(chance: Chance, assets: Assets) -> Light:
    slope = chance.uniform(0.2, 1.2) * ray(chance.gauss(0, 60) if chance.odds(0.8) else chance.uniform(0, 360))
    room = texture(chance, assets, (_ROOM_PX, _ROOM_PX)) // 2 + 20
    for _ in range(chance.randint(1, 4)):  # windows and lamps
        half, at = [chance.log_uniform(3, 30) for _ in "xy"], [chance.uniform(0, _ROOM_PX) for _ in "xy"]
        corners = CORNERS * half @ rotation(chance.gauss(0, 15)) + at
        cv2.fillPoly(room, [corners.astype(np.int32)], chance.near((245, 245, 245), 10))
    room = np.asarray(cv2.GaussianBlur(room, (0, 0), chance.log_uniform(0.7, 4)), np.uint8)
    ambient, tint = chance.uniform(0.42, 0.8), chance.choice([(255, 225, 185), (205, 225, 255)])
    colour, strength = (
        mix((255, 255, 255), tint, chance.random()),
        (1.1 - ambient) * float(np.hypot(1, np.hypot(*slope))),
    )
    return Light((*slope.tolist(), -1.0), colour, strength, chance.log_uniform(1, 12), ambient, room)


def draw_print(
    subject: Subject, chance: Chance, assets: Assets, half: tuple[float, float], unit_px: float
) -> tuple[Decal, list[Drawn], list[Piece]]:
    """What is printed on an instrument, its true parts, and the pieces left to build, all in its own plane."""
    width, height = np.ceil(2 * np.array(half) * unit_px * _TEXELS).astype(int).tolist()
    matrix = affine(np.diag(np.divide([width, height], half)), [width - 0.5, height - 0.5])
    pieces: list[Piece] = []
    canvas = Canvas(np.zeros((2 * height, 2 * width, 3), np.uint8), matrix, chance, assets, pieces=pieces)
    drawn = subject.draw(canvas)
    pixels = np.asarray(cv2.resize(canvas.pixels, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
    back = np.linalg.inv(matrix)
    return Decal(pixels, half), drawn, [replace(one, outline=transform(back, one.outline)) for one in pieces]
