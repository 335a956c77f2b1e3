"""A contact sheet: small copies of generated pictures, each over its appearance and its right answer."""

import io
import math
from collections.abc import Sequence

from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont, ImageOps

from baseline.synthetic.folder import Case, candidates_of, clock_time

TILE_PX, CAPTION_PX, GAP_PX = 256, 36, 4


def contact_sheet(cases: Sequence[Case]) -> Image.Image:
    columns, font = math.ceil(math.sqrt(len(cases))), ImageFont.truetype(findfont("DejaVu Sans"), 13)
    width, height = TILE_PX + GAP_PX, TILE_PX + CAPTION_PX
    sheet = Image.new("RGB", (columns * width, math.ceil(len(cases) / columns) * height), "white")
    for number, case in enumerate(cases):
        left, top = number % columns * width, number // columns * height
        picture = Image.open(io.BytesIO(case.question.image.load()))
        sheet.paste(ImageOps.pad(picture, (TILE_PX, TILE_PX), color="white"), (left, top))
        ImageDraw.Draw(sheet).text((left + 2, top + TILE_PX + 1), f"{case.appearance}\n{_answer(case)}", "black", font)
    return sheet


def _answer(case: Case) -> str:
    assert case.question.label is not None
    right = candidates_of(case.question.label)[0]
    places = 1 - math.floor(math.log10(right.high - right.low)) if right.high > right.low else 8
    ends = (clock_time(end) if right.is_time else f"{round(end, places):.12g}" for end in (right.low, right.high))
    return " ".join([" to ".join(dict.fromkeys(ends)), *right.units[:1]])
