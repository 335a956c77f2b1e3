"""A gauge or a clock: its printed face in a case, with raised pointers under glass."""

from dataclasses import replace

import cv2
import numpy as np

from baseline.synthetic.assets import Assets
from baseline.synthetic.backdrops import texture, wood
from baseline.synthetic.blender.meshes import dome, lathe, moulding, prism, sheet
from baseline.synthetic.blender.stage import Built, Camera, Decal, Finish, Mesh, Stage, any_light, draw_print
from baseline.synthetic.canvas import arc
from baseline.synthetic.chance import BLACK, BRASS, STEEL, WHITE, Chance
from baseline.synthetic.scene import Appearance, Drawn
from geometry.parts import Parts, Pointer, Role
from geometry.plane import Array, length, normal, ray, transform
from geometry.regions import CORNERS

# Lengths are in radii of the scale.
FAIR_SHIFT, FAIR_SHARE = 0.02, 0.2  # how far parallax may move a pointer along its scale: at most, and in divisions
LOWEST = 0.02  # of a pointer's heights: a lower one would pass for print
STEP = 0.3  # how much higher each pointer stands than the first, beyond the one before
THICKNESS = 0.008
THINNEST_PX = 1.3  # of a pointer: a finer one would fade away
LEAST_SHOWN = 0.06  # of a needle, past a plate
MOST_TILT_DEG = 42
_HALF = (1.5, 1.5)  # of the largest face


def fair_height(parts: Parts, eye: Array) -> float:
    """The greatest height of the first pointer at which all that count still show the reading from this place."""
    gaps = np.sort(length(parts.ticks.points[:, None] - parts.ticks.points), axis=1)
    allowed = min(FAIR_SHIFT, FAIR_SHARE * float(np.median(gaps[:, 1]))) if len(gaps) > 1 else FAIR_SHIFT
    shifts = [
        (1 + STEP * index) * abs((pointer.tip - eye[:2]) @ normal(pointer.direction) / eye[2])
        for index, pointer in enumerate(parts.pointers)
        if not pointer.marker and pointer.role != Role.SECOND
    ]
    return float(max(allowed, FAIR_SHIFT / 10) / max([*shifts, 1e-6]))


def _any_camera(chance: Chance, unit_px: float, size: int) -> Camera:
    tilt = np.radians(min(abs(chance.gauss(0, 22)), MOST_TILT_DEG))
    position = chance.uniform(4.5, 14) * np.r_[np.sin(tilt) * ray(chance.uniform(0, 360)), -np.cos(tilt)]
    target = [chance.uniform(-0.15, 0.15), chance.uniform(-0.15, 0.15), 0]
    return Camera.aimed(
        position, target, chance.gauss(0, 7) if chance.odds(0.85) else chance.uniform(0, 360), unit_px, size
    )


def _thickened(drawn: Drawn, least: float) -> Drawn:
    """With no pointer narrower than this."""

    def widen(pointer: Pointer) -> Pointer:
        side = normal(pointer.direction)
        across = (pointer.outline - pointer.base) @ side
        lacking = np.sign(across.round(9)) * np.maximum(0, least / 2 - abs(across))
        return replace(pointer, outline=pointer.outline + np.outer(lacking, side))

    return replace(drawn, parts=replace(drawn.parts, pointers=tuple(map(widen, drawn.parts.pointers))))


def _within(plates: list[Array], face: Array) -> list[Array]:
    """What lies on the face of each that touches it."""
    whole, *hulls = (cv2.convexHull(outline.astype(np.float32)) for outline in (face, *plates))
    overlaps = [cv2.intersectConvexConvex(hull, whole) for hull in hulls]
    return [np.asarray(outline, float).reshape(-1, 2) for area, outline in overlaps if area > 0]


def _depth_in(plates: list[Array], point: Array) -> float:
    """How far within a plate a point lies: negative outside them."""
    return max((cv2.pointPolygonTest(one.astype(np.float32), point.tolist(), True) for one in plates), default=-np.inf)


def _any_casing(chance: Chance) -> Finish:
    if chance.odds(0.1):
        return Finish(decal=Decal(wood(chance, (192, 192)), _HALF), gloss=0.03)
    if chance.odds(0.55):
        return Finish(chance.near(chance.choice([WHITE, STEEL, STEEL, BRASS]), 9), metal=chance.uniform(0.4, 0.9))
    return Finish(chance.choice([BLACK, BLACK, WHITE, chance.colour()]), gloss=chance.uniform(0.01, 0.08))


def _housing(chance: Chance, assets: Assets, face: Array, top: float) -> list[Mesh]:
    """A bezel that flares so as to hide no print, the glass, the case, perhaps a pipe, and the wall."""
    inner, width, depth = 1 + 0.7 * top, chance.log_uniform(0.04, 0.25), chance.uniform(0.15, 0.7)
    turn, outer = np.linspace(0, np.pi, 9), inner + width
    crown = np.c_[inner + width * (1 - np.cos(turn)) / 2, top + width * chance.uniform(0.1, 0.5) * np.sin(turn)]
    scales = np.linspace(1, 0, 9)
    pane = np.c_[inner * scales, top + chance.log_uniform(0.02, 0.25) * (1 - scales**2)]
    bezel = _any_casing(chance)
    wall = Finish(decal=Decal(texture(chance, assets, (448, 448)), (chance.uniform(2, 3.5),) * 2))
    meshes = [
        moulding(face, [(0.995, 0), (inner, top)], chance.choice([bezel, _any_casing(chance)])),
        moulding(face, [*crown, (outer, top - 0.02), (outer, -0.05)], bezel),
        moulding(face, [(outer, -0.05), (outer, -depth)], chance.choice([bezel, _any_casing(chance)])),
        moulding(face, pane, Finish((255, 255, 255), gloss=chance.log_uniform(0.01, 0.07), clear=1), shadow=False),
        sheet(CORNERS * 200, -depth - chance.uniform(0, 0.3), wall),
    ]
    if chance.odds(0.3):
        metal, radius = Finish(chance.near(chance.choice([BRASS, STEEL])), metal=0.7), chance.uniform(0.1, 0.2)
        nut, middle = face[:, 1].max() * outer + chance.uniform(0.1, 0.3), (0, 0.05 + 1.6 * radius)
        meshes.append(lathe(middle, [(radius, 0.9), (radius, 9)], metal))
        meshes.append(lathe(middle, np.array([(0, 0), (1.6, 0), (1.6, 1.5), (0, 1.5)]) * radius + [0, nut], metal, 6))
    return meshes


def _pointers(chance: Chance, parts: Parts, heights: Array) -> list[Mesh]:
    """Each pointer's top lies at its height. A hub holds them."""
    gloss, meshes = chance.uniform(0, 0.04), []
    for pointer, height in zip(parts.pointers, heights, strict=True):
        red, green, blue = pointer.colour
        meshes.append(prism(pointer.outline, height, height - THICKNESS, Finish((red, green, blue), gloss=gloss)))
    if meshes:
        hub = arc(1) * parts.region.radius * chance.log_uniform(0.03, 0.12) + parts.pivot
        finish = chance.choice([meshes[0].finish, _any_casing(chance)])
        meshes.append(moulding(hub, [(1, heights[0] - THICKNESS), *dome(heights[-1], 0.025)], finish))
    return meshes


def _seen(drawn: Drawn, camera: Camera, heights: Array, plates: list[Array], plate_height: float) -> Drawn:
    """In pixels, with each part where it shows at its own height."""
    parts = drawn.parts
    raised = [plate_height * (_depth_in(plates, text.box.centre) > 0) for text in parts.texts]
    seen = replace(
        parts.moved(camera.plane(0)),
        pivot=transform(camera.plane(heights[0] if len(heights) else 0), parts.pivot),
        pointers=tuple(one.moved(camera.plane(height)) for one, height in zip(parts.pointers, heights, strict=True)),
        texts=tuple(text.moved(camera.plane(height)) for text, height in zip(parts.texts, raised, strict=True)),
    )
    return replace(drawn, parts=seen)


def build(appearance: Appearance, chance: Chance, assets: Assets, size: int) -> Built | None:
    """None if this draw has no housing, or shows no reading."""
    unit_px = size * chance.uniform(0.24, 0.34)
    decal, instruments, pieces = draw_print(appearance.subject(chance), chance, assets, _HALF, unit_px)
    faces, plates = ([one.outline for one in pieces if one.kind == kind] for kind in ("housing", "plate"))
    if not faces or instruments[0].value is None:
        return None
    instruments = [_thickened(one, THINNEST_PX / unit_px) for one in instruments]
    plates = _within(plates, faces[0])
    camera = _any_camera(chance, unit_px, size)
    while (highest := fair_height(instruments[0].parts, camera.position)) < LOWEST:
        camera = _any_camera(chance, unit_px, size)
    first = min(highest, chance.uniform(0.04, 0.1))
    stacks = [
        (LOWEST if index else first) * (1 + STEP * np.arange(len(one.parts.pointers)))
        for index, one in enumerate(instruments)
    ]
    top, printed = stacks[0].max() + 0.03, Finish(decal=decal, gloss=chance.uniform(0, 0.01))
    meshes = [sheet(faces[0], 0, printed), *(prism(plate, top, top - THICKNESS, printed) for plate in plates)]
    meshes += _housing(chance, assets, faces[0], top + chance.uniform(0.005, 0.05))
    for one, heights in zip(instruments, stacks, strict=True):
        meshes += _pointers(chance, one.parts, heights)
    seen = [_seen(one, camera, heights, plates, top) for one, heights in zip(instruments, stacks, strict=True)]
    covers = [transform(camera.plane(top), plate) for plate in plates]
    if _depth_in(covers, seen[0].parts.pointers[0].tip) > -LEAST_SHOWN * unit_px:
        return None
    return Stage(camera, any_light(chance, assets), meshes), seen
