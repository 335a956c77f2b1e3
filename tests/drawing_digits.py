"""Plain displays and meters drawn with Pillow alone, so that the tests share no code with the renderer."""

import math

from drawing import FONT
from PIL import Image, ImageDraw, ImageFont

LIT = {"0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg", "5": "acdfg", "8": "abcdefg", "-": "g"}
TAILED = LIT | {"6": "acdefg", "7": "abcf", "9": "abcdfg"}
BARE = LIT | {"6": "cdefg", "7": "abc", "9": "abcfg"}
# Each segment's box, in a digit of 100 by 200.
BOXES = {"a": (22, 0, 78, 20), "b": (80, 14, 100, 94), "c": (80, 106, 100, 186), "d": (22, 180, 78, 200)}
BOXES |= {"e": (0, 106, 20, 186), "f": (0, 14, 20, 94), "g": (22, 90, 78, 110)}
LCD, INK, RED = (170, 182, 160), (25, 30, 30), (200, 25, 25)


def write(draw, at, text, size, colour="black", anchor="mm"):
    draw.text(at, text, colour, ImageFont.truetype(FONT, size), anchor=anchor)


def halved(image):
    return image.resize((image.width // 2, image.height // 2), Image.Resampling.LANCZOS)


def segments(draw, text, right, top, slant=0, style=TAILED, size=1.0):
    x, lean = right - 145 * size * len(text.replace(".", "")), math.tan(math.radians(slant))
    for character in text:
        boxes = [(-33, 180, -13, 200)] if character == "." else [BOXES[name] for name in style[character]]
        for left, up, end, down in boxes:
            corners = [(left, up), (end, up), (end, down), (left, down)]
            draw.polygon([(x + size * (u + lean * (200 - v)), top + size * v) for u, v in corners], INK)
        x += 145 * size * (character != ".")


def lcd(text, unit="", speck=False, **look):
    image = Image.new("RGB", (1400, 900), (120, 115, 110))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((90, 90, 1310, 810), 50, (45, 50, 60))
    draw.rectangle((190, 260, 1210, 580), LCD)
    write(draw, (700, 170), "MODEL 4520", 56, "white")
    write(draw, (700, 720), "S/N 20931187", 44, "white")
    segments(draw, text, 1020, 320, **look)
    write(draw, (1040, 520), unit, 84, INK, "ls")
    if speck:
        draw.circle((235, 440), 7, INK)
    return halved(image)


def monitor(rows):
    """A screen with a row for each caption, number and unit."""
    image = Image.new("RGB", (1100, 1300), (150, 140, 130))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((60, 80, 1040, 1220), 70, (238, 238, 235))
    draw.rectangle((340, 190, 920, 220 + 280 * len(rows)), LCD)
    for index, (caption, number, unit) in enumerate(rows):
        top = 240 + 280 * index
        segments(draw, number, 900, top)
        write(draw, (310, top + 70), caption, 58, anchor="rm")
        write(draw, (310, top + 140), unit, 46, anchor="rm")
    return halved(image)


def small_dial(draw, centre, radius, position, way=1, colour=RED):
    def at(digit, reach):
        angle = way * digit * math.tau / 10
        return centre[0] + radius * reach * math.sin(angle), centre[1] - radius * reach * math.cos(angle)

    draw.circle(centre, radius, None, "black", 4)
    for digit in range(10):
        draw.line([at(digit, 0.9), at(digit, 1)], "black", 4)
        write(draw, at(digit, 0.71), str(digit), radius // 3)
    draw.polygon([at(position, 0.62), at(position + 2.5, 0.17), at(position - 2.5, 0.17)], colour)
    draw.circle(centre, radius * 0.2, colour)


def water_meter(wheels, red=0, dials=(), covered=None):
    """`wheels` are positions, and the last `red` are decimals. `dials` are positions, or None for a covered one."""
    image = Image.new("RGB", (1400, 1400), (90, 85, 80))
    draw = ImageDraw.Draw(image)
    draw.circle((700, 700), 640, (150, 125, 70))
    draw.circle((700, 700), 570, (240, 240, 235))
    pitch = min(96, 680 // len(wheels))
    left = 650 - pitch * len(wheels) // 2
    draw.rectangle((left - 10, 380, left + pitch * len(wheels) + 2, 510), "black")
    for index, position in enumerate(wheels):
        wheel = Image.new("RGB", (pitch - 8, 110), (250, 250, 248))
        for digit in (math.floor(position), math.floor(position) + 1):
            at = (wheel.width / 2, 55 + 100 * (digit - position))
            write(ImageDraw.Draw(wheel), at, str(digit % 10), 98, RED if index >= len(wheels) - red else "black")
        image.paste(wheel, (left + pitch * index, 390))
        if index == covered:
            draw.rectangle((left + pitch * index - 4, 350, left + pitch * (index + 1) - 4, 540), (150, 130, 100))
    write(draw, (left + pitch * len(wheels) + 25, 480), "m³", 84, anchor="ls")
    write(draw, (700, 280), "No. 20481735", 50)
    for index, position in enumerate(dials):
        angle = math.radians(100 + 44 * index)
        centre = 700 + 400 * math.sin(angle), 700 - 400 * math.cos(angle)
        write(draw, (centre[0], centre[1] - 142), f"x0.{'0' * index}1", 36)
        if position is not None:
            small_dial(draw, centre, 118, position)
    return halved(image)


def register(positions, first_way=-1):
    image = Image.new("RGB", (1500, 900), (110, 115, 120))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((80, 120, 1420, 780), 60, (242, 242, 238))
    for index, position in enumerate(positions):
        small_dial(draw, (300 + 300 * index, 400), 140, position, first_way * (-1) ** index, "black")
    write(draw, (750, 660), "KILOWATT HOURS", 52)
    return halved(image)
