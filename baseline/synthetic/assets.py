"""The fonts and background pictures that the renderer draws with."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import cv2
import matplotlib
import numpy as np
from matplotlib.ft2font import FT2Font
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from baseline.images import image_files, open_image
from baseline.synthetic.chance import Chance
from geometry.warp import Photo

_BUNDLED = ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSans-Oblique", "DejaVuSansMono", "DejaVuSerif", "DejaVuSerif-Bold")
_BUNDLED_SERIF = ("STIXGeneral", "STIXGeneralBol", "STIXGeneralItalic")
_FONT_PX = 44
_BACKGROUND_PX = 1024


class Font:
    def __init__(self, path: Path) -> None:
        self.face = ImageFont.truetype(path, _FONT_PX, layout_engine=ImageFont.Layout.BASIC)
        self.characters = set(map(chr, FT2Font(str(path)).get_charmap()))
        _, top, _, bottom = self.face.getbbox("8")
        self.digit_height = bottom - top


@cache
def _glyph(font: Font, character: str) -> NDArray[np.uint8]:
    left, _, right, _ = font.face.getbbox(character, anchor="ls")
    left, right = min(0, left), max(right, font.face.getlength(character))
    picture = Image.new("L", (int(right - left) + 1, int(1.5 * _FONT_PX)))
    ImageDraw.Draw(picture).text((-left, 1.1 * _FONT_PX), character, 255, font.face, anchor="ls")
    return np.asarray(picture)


@lru_cache(maxsize=20_000)
def ink(font: Font, text: str, spacing: float = 0) -> NDArray[np.uint8]:
    """The text's coverage from 0 to 255, cut to its ink. `spacing` parts the characters, in digit heights."""
    gap = np.zeros((int(1.5 * _FONT_PX), int(spacing * font.digit_height)), np.uint8)
    line = np.concatenate([piece for character in text for piece in (_glyph(font, character), gap)], axis=1)
    left, top, width, height = cv2.boundingRect(line)
    return line[top : top + height, left : left + width] if width else line


class Assets:
    """Matplotlib's fonts and no pictures, unless folders add more. Cutouts are RGBA pictures of single things."""

    def __init__(
        self, fonts: Sequence[Path] = (), backgrounds: Sequence[Path] = (), cutouts: Sequence[Path] = ()
    ) -> None:
        bundled = [Path(matplotlib.get_data_path(), "fonts/ttf", f"{name}.ttf") for name in _BUNDLED + _BUNDLED_SERIF]
        added = [path for folder in fonts for path in sorted(folder.rglob("*.[ot]tf"))]
        self.fonts = [font for font in map(Font, bundled + added) if font.characters >= set("0123456789-.Aa")]
        self.backgrounds = [Photo(open_image(path, _BACKGROUND_PX)) for path in image_files(backgrounds)]
        self.cutouts = [np.asarray(Image.open(path).convert("RGBA")) for path in image_files(cutouts)]

    def font_for(self, text: str, wanted: Font) -> Font:
        return wanted if wanted.characters >= set(text) else self.fonts[0]

    def any_font(self, chance: Chance) -> Font:
        return chance.choice(self.fonts)
