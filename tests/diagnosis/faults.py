"""Faults to inject. Each takes sound stages, a case and a source of chance, and returns stages with one of them spoilt.

Beside each stage's slips that the diagnosis has a change for, there are some that it has none for.
"""

import re
from dataclasses import replace

import numpy as np

from geometry.failure import Failure
from geometry.parts import TextKind, Ticks
from geometry.plane import affine, ray, rotation
from geometry.warp import Face

FAULTS = {}  # stage: {name: fault}


def fault(stage):
    """Register `edit(what the stage found, its first argument, the case, chance)` as a fault of a stage."""

    def add(edit):
        def spoil(stages, case, chance):
            sound, state = getattr(stages, stage), chance.getstate()

            def spoilt(given, *more):
                chance.setstate(state)  # the same slip each time, as a faulty stage would make
                return edit(sound(given, *more), given, case, chance)

            return replace(stages, **{stage: spoilt})

        FAULTS.setdefault(stage, {})[edit.__name__] = spoil
        return edit

    return add


def about(centre, degrees):
    return affine(rotation(degrees), centre - rotation(degrees) @ centre)


def either_way(chance, low, high):
    return chance.choice([-1, 1]) * chance.uniform(low, high)


@fault("detect")
def misses_the_instrument(faces, photo, case, chance):
    return [face for face in faces if not face.region.matches(case.truth[0].region)]


@fault("detect")
def prefers_a_neighbour(faces, photo, case, chance):
    """The picture for this fault has a second instrument."""
    asked = case.truth[0].region
    return [replace(f, region=replace(f.region, score=1e-4)) if f.region.matches(asked) else f for f in faces]


@fault("detect")
def misplaces_the_region(faces, photo, case, chance):
    shift, size = chance.uniform(0.2, 0.5) * ray(chance.uniform(0, 360)), chance.uniform(0.6, 1)
    regions = [face.region for face in faces]
    return [Face.of(photo, replace(r, centre=r.centre + r.axes @ shift, axes=r.axes * size)) for r in regions]


@fault("pointer")
def takes_the_tail(found, face, case, chance):
    pivot, pointers = found
    return pivot, tuple(pointer.moved(about(pivot, 180)) for pointer in pointers)


@fault("pointer")
def prefers_a_shadow(found, face, case, chance):
    pivot, pointers = found
    false = [pointer.moved(about(pivot, either_way(chance, 15, 170))) for pointer in pointers[:1]]
    return pivot, (*false, *(replace(one, score=one.score * chance.uniform(0.3, 0.9)) for one in pointers))


@fault("pointer")
def misses_the_pointer(found, face, case, chance):
    pivot, pointers = found
    return pivot, tuple(one for one in pointers if one.direction @ pointers[0].direction < 0.95)


@fault("pointer")
def skews_the_pointer(found, face, case, chance):
    """The line is fitted askew, so that its tip is off by some degrees."""
    pivot, pointers = found
    return pivot, tuple(one.moved(about((one.base + one.tip) / 2, either_way(chance, 8, 25))) for one in pointers)


@fault("ticks")
def turns_the_ticks(ticks, face, case, chance):
    return ticks.moved(about(face.region.centre, either_way(chance, 2, 6)))


@fault("ticks")
def shifts_the_ticks(ticks, face, case, chance):
    return ticks.moved(affine(np.eye(2), chance.uniform(0.04, 0.12) * face.region.radius * ray(chance.uniform(0, 360))))


@fault("ticks")
def loses_the_ticks(ticks, face, case, chance):
    kept = np.array([chance.odds(0.1) for _ in ticks.scores], bool)
    return Ticks(ticks.points[kept], ticks.scores[kept], ticks.major[kept])


def reworded(texts, kind, reword):
    def changed(text):
        return replace(text, readings=tuple((reword(string), odds) for string, odds in text.readings))

    return tuple(changed(text) if text.box.kind == kind else text for text in texts)


@fault("ocr")
def slips_a_power_of_ten(texts, face, case, chance):
    factor = chance.choice([0.1, 10])
    return reworded(texts, TextKind.NUMERAL, lambda s: re.sub(r"\d*\.?\d+", lambda m: f"{float(m[0]) * factor:g}", s))


@fault("ocr")
def flips_the_signs(texts, face, case, chance):
    return reworded(texts, TextKind.NUMERAL, lambda string: string[1:] if string[:1] == "-" else f"-{string}")


@fault("ocr")
def misreads_the_unit(texts, face, case, chance):
    unit = chance.choice(["bar", "psi", "kpa", "°c", "°f", "mph", "lb", "mv"])
    return reworded(texts, TextKind.UNIT, lambda string: unit)


@fault("ocr")
def confuses_digits(texts, face, case, chance):
    alike = dict(zip("0123456789", "8778965130", strict=True))
    return reworded(texts, TextKind.NUMERAL, lambda s: "".join(alike.get(c, c) if chance.odds(0.4) else c for c in s))


@fault("ocr")
def loses_numerals(texts, face, case, chance):
    return tuple(text for text in texts if text.box.kind != TextKind.NUMERAL or chance.odds(0.2))


@fault("value")
def takes_the_other_scale(readings, parts, case, chance):
    """It reads the second scale in the unit of the first. The picture for this fault has two scales."""
    if isinstance(readings, Failure):
        return readings
    best = readings[0]
    others = [one for one in readings if one.arc is not best.arc and one.arc.evidence > 2]
    return [replace(one, name=best.name, score=best.score) for one in others[:1]] + readings
