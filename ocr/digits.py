"""Rows of digits, on screens and on wheels: where a row really lies, which way it reads, and what each place shows."""

from dataclasses import replace
from typing import Final

import cv2
import numpy as np

from geometry.parts import HIDDEN, Text, TextBox, TextKind
from geometry.plane import Array, Pixels, length, logistic, normalised
from geometry.regions import Instrument, Strip
from geometry.warp import Photo, centred
from weights.network import Network

LEAST_MARK, LEAST_SIGN, LEAST_READING = 0.3, 0.1, 0.02
LEAST_WHEELS = 3
UPRIGHT = {Instrument.DISPLAY: 4.0, Instrument.ROLLERS: 0.5}  # log odds: many segment digits read upside down too
LOOKS = 2
FIELD_GAP = 3.2  # in half heights: digits further apart belong to two numbers


class Row:
    """The digits network takes this many pixels along a strip, and gives one cell for each STRIDE columns."""

    ROWS: Final = 32
    COLUMNS: Final = 160
    STRIDE: Final = 4
    HEIGHT: Final = 1.5  # its reach across, in half widths
    MARGIN: Final = 2.2  # and past each end
    LEAST_REACH: Final = 5.5
    MARK: Final = 0  # the middle of a digit, a minus sign or a wheel
    POINT: Final = 1
    COLON: Final = 2
    DECIMAL: Final = 3  # whether a wheel comes after the point
    FLIPPED: Final = 4  # whether the row is upside down
    HEATS: Final = 5
    OFFSET: Final = 5  # down to the row's middle, in half widths
    SIZE: Final = 6  # the log of its half height, in the same
    NAMES: Final = (*(f"{step / 2:g}" for step in range(20)), "-", HIDDEN)  # a wheel may stand between two digits
    SYMBOLS: Final = slice(7, 7 + len(NAMES))
    KINDS: Final = (None, Instrument.DISPLAY, Instrument.ROLLERS)
    KIND: Final = slice(SYMBOLS.stop, SYMBOLS.stop + len(KINDS))  # logits, whose mean along the row counts
    CHANNELS: Final = KIND.stop
    PLACES: Final = (np.arange(COLUMNS // STRIDE) + 0.5) * STRIDE / COLUMNS * 2 - 1  # of the cells, in reaches


def row_frame(strip: Strip) -> Array:
    """Its columns lead from the strip's centre to the right end of its picture, and one half width down."""
    reach = max(strip.half_length + Row.MARGIN * strip.half_width, Row.LEAST_REACH * strip.half_width)
    return np.column_stack([strip.direction * reach, -strip.axes[:, 0]])


def row_picture(photo: Photo, strip: Strip) -> Pixels:
    size = (2 * Row.COLUMNS, 2 * Row.ROWS)
    large = photo.sample(
        centred(row_frame(strip) * [2, 2 * Row.HEIGHT] / size, strip.centre, size), size, cv2.BORDER_CONSTANT
    )
    return np.asarray(cv2.resize(large, (Row.COLUMNS, Row.ROWS), interpolation=cv2.INTER_AREA))


def _shares(logits: Array) -> Array:
    odds = np.exp(logits - logits.max())
    return odds / odds.sum()


def _peaks(logits: Array, least: float) -> tuple[np.ndarray, Array, Array]:
    """The cells of a heat's maxima, their places, and their heats."""
    heat = np.pad(logistic(logits), 1)
    cells = np.flatnonzero((heat[1:-1] > least) & (heat[1:-1] > heat[:-2]) & (heat[1:-1] >= heat[2:]))
    before, middle, after = (heat[cells + step] for step in range(3))
    shifts = (after - before) / (before + middle + after) * (Row.PLACES[1] - Row.PLACES[0])
    return cells, Row.PLACES[cells] + shifts, np.minimum(1, middle + np.maximum(before, after) / 3)


def _reversed(strip: Strip) -> Strip:
    return replace(strip, axes=-strip.axes)


def _fitted(strip: Strip, values: Array, cells: np.ndarray, places: Array) -> Strip:
    """The strip around the marks at these cells and places."""
    frame, among = row_frame(strip), abs(Row.PLACES - (places[0] + places[-1]) / 2) < np.ptp(places) / 2 + 0.1
    line = np.polyfit(Row.PLACES, values[Row.OFFSET], 1, w=among + 0.02)
    ends = strip.centre + np.c_[places, np.polyval(line, places)][[0, -1]] @ frame.T
    half_width = strip.half_width * float(np.exp(values[Row.SIZE, cells].mean()))
    beyond = normalised(frame @ [1, line[0]]) * half_width * (0.55 if strip.kind == Instrument.DISPLAY else 0.75)
    return Strip.between(ends[0] - beyond, ends[1] + beyond, half_width, strip.kind, strip.score)


class RowReader:
    def __init__(self, network: Network) -> None:
        self._network = network

    def settled(self, photo: Photo, strip: Strip, looks: int = LOOKS) -> list[Strip]:
        """The rows in a strip: each set on its digits, with their kind and the way that they read."""
        picture = row_picture(photo, strip)
        (both,) = self._network(np.stack([picture, picture[::-1, ::-1]]))
        nothing, screen, wheels = _shares(both[:, Row.KIND].mean(axis=(0, 2)))
        kind = Instrument.DISPLAY if screen > wheels else Instrument.ROLLERS
        ahead, back = both[:, Row.FLIPPED].mean(axis=1)
        flipped = (ahead - back) / 2 > UPRIGHT[kind] * strip.direction[0]
        strip, values = (_reversed(strip), both[1]) if flipped else (strip, both[0])
        cells, places, heats = _peaks(values[Row.MARK], LEAST_MARK)
        if nothing > (0.9 if looks > 1 else 0.6) or len(cells) < (1 if screen > wheels or looks > 1 else LEAST_WHEELS):
            return []
        gaps = np.diff(places) * length(row_frame(strip)[:, 0]) / strip.half_width / np.exp(values[Row.SIZE, cells[1:]])
        is_digit = values[Row.SYMBOLS, cells[:-1]].argmax(axis=0) != Row.NAMES.index("-")
        groups = np.split(np.arange(len(cells)), np.flatnonzero((gaps > FIELD_GAP) & is_digit & (screen > wheels)) + 1)
        rows = [
            (_fitted(replace(strip, kind=kind), values, cells[one], places[one]), heats[one].mean()) for one in groups
        ]
        if looks > 1:
            return [found for row, _ in rows for found in self.settled(photo, row, looks - 1)]
        return [replace(row, score=float(np.sqrt(strip.score * (1 - nothing) * heat))) for row, heat in rows]

    def read(self, photo: Photo, strip: Strip) -> tuple[Text, ...]:
        """Each place from left to right, and after them any points and colons."""
        ((values,),) = self._network(row_picture(photo, strip)[None])
        frame, (cells, places, heats) = row_frame(strip), _peaks(values[Row.MARK], LEAST_MARK / 2)

        def text(place: float, width: float, kind: TextKind, score: float, readings: dict[str, float]) -> Text:
            centre, right = strip.centre + place * frame[:, 0], strip.direction * strip.half_width * width
            likeliest = sorted((one for one in readings.items() if one[1] > LEAST_READING), key=lambda one: -one[1])
            return Text(TextBox(centre, right, frame[:, 1], kind, centre, centre, float(score)), tuple(likeliest))

        # The wheels after the point come last, so one split is chosen for them all.
        decimal = values[Row.DECIMAL, cells] * (strip.kind == Instrument.ROLLERS)
        splits = np.r_[np.cumsum(decimal[::-1])[::-1], 0] - 0.1 * np.arange(len(cells), -1, -1)
        if len(cells) >= LEAST_WHEELS:
            splits[: LEAST_WHEELS - 1] = -np.inf
        split, texts = int(splits.argmax()), []
        for index, (cell, place, heat) in enumerate(zip(cells, places, heats, strict=True)):
            readings = dict(zip(Row.NAMES, _shares(values[Row.SYMBOLS, cell]).tolist(), strict=True))
            sure = _shares(splits)[split] if strip.kind == Instrument.ROLLERS and index == len(cells) - 1 else 1
            texts.append(
                text(place, 0.5, TextKind.DECIMAL if index >= split else TextKind.DIGIT, heat * sure, readings)
            )
        for channel, sign in [(Row.POINT, "."), (Row.COLON, ":")] if strip.kind == Instrument.DISPLAY else []:
            _, places, heats = _peaks(values[channel], LEAST_SIGN)
            texts += [
                text(place, 0.1, TextKind.DIGIT, heat, {sign: 1}) for place, heat in zip(places, heats, strict=True)
            ]
        return tuple(texts)
