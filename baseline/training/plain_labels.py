"""Labels for clocks, other round faces, levels and lengths: the parts behind an answer that is right in two views."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from baseline.benchmarks.question import Question as Row
from baseline.instruments.scale import Known, ScaleReading
from baseline.pipeline import Reader
from baseline.question import parse_question
from baseline.reading import Result
from baseline.training.tidying import spelling
from geometry.parts import Parts, Text, TextKind, Ticks, Turn
from geometry.regions import Instrument
from geometry.warp import Photo

TURN_DEG = 10  # little enough that "up" and "left" keep their meaning
GREY = (114, 114, 114)


def _passing(result: Result, row: Row) -> tuple[Parts, ScaleReading] | None:
    """A round face with no settled value was read as a needle gauge, and those have a stricter test."""
    if not (row.label and result.readings and row.label.judge(result.answer).correct):
        return None
    parts, reading = result.readings[0].parts, result.readings[0].working
    if not (isinstance(parts, Parts) and isinstance(reading, ScaleReading)) or parts.region.kind == Instrument.GAUGE:
        return None
    return (parts, reading) if parts.region.kind.straight or reading.settled else None


def passing_twice(reader: Reader, photo: Photo, found: list[Parts], row: Row) -> tuple[Parts, ScaleReading] | None:
    """The reading that passes the label's test, if one also does in the turned photo."""
    if not (first := _passing(reader.interpret(found, parse_question(row.text), Known(), photo.size), row)):
        return None
    turned = Image.fromarray(photo.pixels).rotate(TURN_DEG, Image.Resampling.BICUBIC, expand=True, fillcolor=GREY)
    return first if _passing(reader.read(turned, row.text), row) else None


def _turn(parts: Parts, reading: ScaleReading) -> Turn | None:
    """From the zero that the reading settled on."""
    if parts.ticks.turn is None:
        return None
    arc, count = reading.arc, len(parts.ticks.turn.points)
    return Turn(arc.ring.point(arc.way * arc.scale.zero + np.arange(count) * 360 / count, 1.0), fold=count)


def used_parts(parts: Parts, readings: Sequence[ScaleReading]) -> Parts:
    """The pointers and numerals that some readings used. No value vouches for the ticks, so they are left out."""
    pointers = dict.fromkeys(
        pointer
        for reading in readings
        for pointer in (reading.pointers[:1] if reading.settled and reading.settled.dials else reading.pointers)
    )
    if parts.region.kind == Instrument.COMPASS:  # a label is of the north end, but a question may mean the other
        pointers = dict.fromkeys(pointer for pointer in parts.pointers[:1] if pointer in pointers)
    spelt = {text: spelling(text, meaning.value) for reading in readings for text, meaning in reading.arc.labels}
    texts = (
        Text(replace(text.box, kind=TextKind.NUMERAL, score=1.0), ((string, 1.0),) if string else ())
        for text, string in spelt.items()
        if string or not text.best.isalpha() or parts.region.kind == Instrument.CLOCK
    )
    ticks = Ticks.none(_turn(parts, readings[0]))
    return Parts(parts.region, parts.pivot, tuple(replace(one, score=1.0) for one in pointers), ticks, tuple(texts))
