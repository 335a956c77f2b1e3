"""An endless, seeded stream of rows of digits and of meters' small dials, with what their networks should say."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
import torch

from baseline.images import open_image
from baseline.synthetic.camera import photograph
from baseline.synthetic.chance import Chance
from baseline.synthetic.scene import any_appearance
from baseline.training.batches import Labelled, Stack, stacked
from baseline.training.examples import Photos, Renders
from baseline.training.ribbon_batches import round_example
from detectors.layout import Decades, Ribbon
from geometry.parts import Parts, TextKind
from geometry.plane import Array, length, normal, normalised, ray, rotation
from geometry.regions import CORNERS, Instrument, Region, Strip
from geometry.warp import Photo
from ocr.digits import Row, row_frame, row_picture

PICTURE_PX, SMALLEST_ROW_PX = 288, 4.5  # the latter is a half height
LOOKS = 3  # at each row, which costs more to draw than to learn from
DIALS_PER_ROW = 0.2
ANALOG_SHARE, NO_ROW, NO_DIAL = 0.04, 0.45, 0.1  # of pictures: those with no digits, and those with a look at nothing
FLIPPED, CROPPED = 0.14, 0.14  # of looks
MARK_SIGMA = 0.035  # in reaches


def _jittered(chance: Chance, true: Strip) -> Strip:
    """As the detect stage might place it: roughly at first, and then well."""
    rough, down = chance.choice([0.3, 0.5, 1, 1.5]), normal(true.direction)
    ends = [
        end + true.half_width * rough * (true.direction * chance.gauss(0, 0.6) + down * chance.gauss(0, 0.14))
        for end in true.ends + np.outer([-1, 1], true.direction) * max(0, true.half_width - true.half_length)
    ]
    turned = rotation(chance.gauss(0, 2 * rough)) @ (ends[1] - ends[0]) / 2
    turned = turned if turned @ true.direction > 0.3 * true.half_length else true.axes[:, 1]
    middle = (ends[0] + ends[1]) / 2
    return Strip.between(
        middle - turned, middle + turned, true.half_width * np.exp(chance.gauss(0, 0.14 * rough)), true.kind
    )


def _cropped(chance: Chance, photo: Photo, strip: Strip) -> Photo:
    """Grey all round the row, as beyond the edge of a photo of it alone."""
    margins = np.array([chance.uniform(0.03, 0.5), chance.uniform(0.05, 1.5) * strip.half_width / strip.half_length])
    inside = np.round(strip.centre + CORNERS * (1 + margins) @ strip.axes.T).astype(np.int32)
    mask = cv2.fillPoly(np.zeros(photo.pixels.shape[:2], np.uint8), [inside], (1,))
    return Photo(np.asarray(cv2.copyTo(photo.pixels, mask, np.full_like(photo.pixels, 114))))


def _blank(kind: Instrument | None) -> tuple[Array, Array]:
    values, weights = np.zeros((2, Row.CHANNELS, len(Row.PLACES)))
    values[Row.KIND][Row.KINDS.index(kind)] = 1
    return values, weights


def _symbol(name: str, kind: Instrument) -> Array:
    """A wheel's position is shared between the two nearest names."""
    if kind == Instrument.DISPLAY or not name[0].isdigit():
        return np.eye(len(Row.NAMES))[Row.NAMES.index(name)]
    return np.r_[np.maximum(0, 1 - abs((np.arange(20) - 2 * float(name) + 10) % 20 - 10)), 0, 0]


def _row(chance: Chance, photo: Photo, parts: Parts) -> Labelled:
    assert isinstance(true := parts.region, Strip)
    strip, flipped = _jittered(chance, true), chance.odds(FLIPPED)
    strip = replace(strip, axes=-strip.axes) if flipped else strip
    to_row, (values, weights) = np.linalg.inv(row_frame(strip)).T, _blank(true.kind)
    along, down = ((true.ends - strip.centre) @ to_row).T
    on_row = (along.min() - 0.08 < Row.PLACES) & (along.max() + 0.08 > Row.PLACES)
    values[Row.FLIPPED], values[Row.SIZE] = flipped, np.log(true.half_width / strip.half_width)
    values[Row.OFFSET] = np.polyval(np.polyfit(along, down, 1), Row.PLACES)
    weights[Row.FLIPPED], weights[[Row.OFFSET, Row.SIZE]] = 1, on_row
    marks = [] if flipped else [text for text in parts.texts if text.box.kind >= TextKind.DIGIT]
    weights[: Row.DECIMAL] = bool(marks)
    for text in marks:
        heat = np.exp(-(((Row.PLACES - (text.box.centre - strip.centre) @ to_row[:, 0]) / MARK_SIGMA) ** 2) / 2)
        heat /= max(heat.max(), 0.7)
        channel, near = {".": Row.POINT, ":": Row.COLON}.get(text.best, Row.MARK), heat > 0.3
        values[channel] = np.maximum(values[channel], heat)
        if channel == Row.MARK and text.best:
            values[Row.SYMBOLS, near], weights[Row.SYMBOLS.start, near] = (
                _symbol(text.best, true.kind)[:, None],
                heat[near],
            )
            values[Row.DECIMAL, near] = text.box.kind == TextKind.DECIMAL
            weights[Row.DECIMAL, near] = true.kind == Instrument.ROLLERS
    return row_picture(photo, strip), values, weights


def _no_row(chance: Chance, photo: Photo, instruments: Sequence[Parts]) -> list[Labelled]:
    """Print that is no reading, a piece of a scale, the whole picture, or anywhere in it."""
    words = [text.box for parts in instruments for text in parts.texts if text.box.kind < TextKind.DIGIT]
    marks = [point for parts in instruments for point in parts.ticks.points[::7]]
    centre: Array = photo.size * [chance.uniform(0.25, 0.75), chance.uniform(0.2, 0.8)]
    half_width, way = float(photo.size.min()) * chance.log_uniform(0.015, 0.15), ray(chance.gauss(90, 15))
    half_length, choice = half_width * chance.uniform(1.2, 7), chance.random()
    if words and choice < 0.55:
        word = chance.choices(words, [float(length(one.right)) / one.height for one in words])[0]
        centre, half_width, way = word.centre, word.height * chance.uniform(0.45, 0.8), normalised(word.right)
        half_length, way = float(length(word.right)) * chance.uniform(0.9, 1.5), way * chance.choice([1, 1, -1])
    elif marks and choice < 0.7:
        centre, way = chance.choice(marks), ray(chance.uniform(0, 360))
    elif choice > 0.9:
        centre, half_length, half_width, way = photo.size / 2, 0.46 * photo.size[0], 0.4 * photo.size[1], ray(90)
    strip = Strip.between(centre - way * half_length, centre + way * half_length, half_width, Instrument.DISPLAY)
    rows = [parts.region for parts in instruments if parts.region.kind.numeric]
    if any(strip.matches(row) and 0.4 < row.radius / strip.radius < 2.5 for row in rows):
        return []
    values, weights = _blank(None)
    weights[: Row.DECIMAL] = 0.3
    return [(row_picture(photo, strip), values, weights)]


def _dial(chance: Chance, photo: Photo, parts: Parts) -> Labelled:
    """The detect stage gives the dial's centre, which parallax parts from its hand's pivot."""
    decade = parts.region.kind == Instrument.DECADE
    centre = parts.region.centre + parts.region.axes @ [chance.gauss(0, 0.05), chance.gauss(0, 0.05)]
    ribbon, values, weights = round_example(chance, photo, replace(parts, pivot=centre), True, sigma_deg=6)
    values[Ribbon.KIND], weights[1 : Decades.HEATS] = 0, 0
    turn = parts.ticks.turn
    values[Ribbon.KIND][Decades.OTHER if not (decade and turn) else Decades.CLOCKWISE + (turn.backwards > 0)] = 1
    return ribbon, values, weights * decade


class DigitBatches(torch.utils.data.Dataset[tuple[Stack, Stack]]):
    """Each batch has rows, and fewer dials. Their size is fixed."""

    def __init__(self, renders: Renders, photos: Photos, photo_share: float, size: int, batch: int, seed: int) -> None:
        self.renders, self.photo_share, self.batch, self.seed = renders, photo_share, batch, seed
        self.photos, self.rows = photos.rows, photos.instruments(lambda parts: parts.region.kind.numeric)

    def _photographed(self, chance: Chance) -> list[Labelled]:
        labels, path, parts, _ = chance.choice(self.rows)
        photo, (other, other_path) = Photo(open_image(path)), chance.choice(self.photos)
        rows = [_row(chance, photo, parts) for _ in range(LOOKS)]
        rows += _no_row(chance, photo, labels.instruments)
        photo = Photo(open_image(other_path))
        rows += [row for _ in range(LOOKS) for row in _no_row(chance, photo, other.instruments)]
        return [(photograph(picture, chance, 0.4), values, weights) for picture, values, weights in rows]

    def _rendered(self, chance: Chance) -> tuple[list[Labelled], list[Labelled]]:
        """Looks at the rows of one drawn instrument, and at its dials."""
        appearance = self.renders.leaning(chance).only or any_appearance(chance, numeric=not chance.odds(ANALOG_SHARE))
        subject, counts = appearance.subject(chance)._replace(turn_deg=0), appearance.design == "composite"
        size = PICTURE_PX * (chance.log_uniform(0.42, 0.75) if counts else chance.log_uniform(0.25, 0.5))
        centre = np.array([0.5, 0.5 + 0.1 * counts * chance.choice([1, 1, -1])]) * PICTURE_PX
        example = self.renders.example(
            chance, (PICTURE_PX,) * 2, [(subject, subject.pose(chance, centre, size, 20))], 0.8
        )
        photo, rows, dials = Photo(example.pixels), [], []
        for parts in (one for one in example.instruments if (abs(one.region.box / PICTURE_PX - 0.5) < 0.51).all()):
            if not isinstance(region := parts.region, Strip):
                dials.append(_dial(chance, photo, parts))
            elif region.kind.numeric and region.half_width > SMALLEST_ROW_PX:
                for _ in range(LOOKS if len(example.instruments) == 1 or counts else LOOKS - 1):
                    rows.append(_row(chance, _cropped(chance, photo, region) if chance.odds(CROPPED) else photo, parts))
        anywhere = Region(photo.size * [chance.random(), chance.random()], chance.uniform(12, 40) * np.eye(2))
        if chance.odds(NO_DIAL) and all(parts.region.reach(anywhere.centre) > 1 for parts in example.instruments):
            dials.append(_dial(chance, photo, Parts.bare(anywhere)))
        return rows + (_no_row(chance, photo, example.instruments) if chance.odds(NO_ROW) else []), dials

    def __getitem__(self, step: int) -> tuple[Stack, Stack]:
        chance, count = Chance(f"digits {self.seed} {step}"), max(2, round(DIALS_PER_ROW * self.batch))
        rows, dials = list[Labelled](), list[Labelled]()
        while len(rows) < self.batch or len(dials) < count:
            real = self.rows and chance.odds(self.photo_share)
            more_rows, more_dials = (self._photographed(chance), []) if real else self._rendered(chance)
            rows, dials = rows + more_rows, dials + more_dials
        return stacked(rows[: self.batch]), stacked(chance.sample(dials, count))
