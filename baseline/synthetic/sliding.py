"""Calipers and micrometers."""

from dataclasses import dataclass, replace

import numpy as np

from baseline.synthetic import clutter
from baseline.synthetic.canvas import Canvas, Lettering, arc, band, slab
from baseline.synthetic.chance import BLACK, BLUE, BRASS, STEEL, WHITE, Colour, mix
from baseline.synthetic.rules import Comb, Figures, Print, Rule, along_axis, box, shade
from baseline.synthetic.scales import ScaleSpec
from baseline.synthetic.scene import Drawn, appearance
from baseline.synthetic.things import draw_table, draw_thing
from baseline.synthetic.turning import draw_counted
from baseline.units import UNITS
from geometry.parts import TextKind
from geometry.plane import affine, rotation
from geometry.regions import Instrument

VERNIERS = [(10, 9), (10, 19), (20, 19), (20, 39), (20, 39), (50, 49), (50, 49)]  # steps, and length in mm


@dataclass(frozen=True)
class Finish:
    metal: Colour
    ink: Colour
    ground: Colour
    diagram: bool  # flat, on plain paper


def _finish(canvas: Canvas, reach: float) -> Finish:
    """Draw what the instrument lies on, and choose its colours."""
    chance, sheet = canvas.chance, box(-reach, reach, -reach, reach)
    if chance.odds(0.2):
        canvas.fill(sheet, WHITE)
        return Finish(mix(STEEL, WHITE, chance.uniform(0.2, 1)), chance.near(BLACK), WHITE, True)
    ground = draw_table(canvas, sheet) if chance.odds(0.7) else STEEL
    if chance.odds(0.12):
        return Finish(chance.near(mix(BLACK, STEEL, chance.uniform(0.1, 0.4)), 8), chance.near(WHITE), ground, False)
    metal = mix(STEEL, chance.choice([WHITE, WHITE, WHITE, BLACK, BRASS, chance.colour()]), chance.uniform(0, 0.5))
    return Finish(metal, mix(BLACK, metal, chance.choice([0, chance.uniform(0, 0.5)])), ground, False)


def _plate(canvas: Canvas, left: float, right: float, top: float, bottom: float, colour: Colour) -> None:
    chance, plate = canvas.chance, box(left, right, top, bottom)
    canvas.fill(plate + box(-1, 1, -1, 1) * 0.02, BLACK, chance.uniform(0.2, 0.7))
    canvas.fill(plate, chance.near(colour, 6))
    shade(canvas, left, right, top, bottom, chance.choice([0, 0.2, 0.3]))
    if chance.odds(0.4):
        canvas.paste(plate, clutter.texture(chance, canvas.assets, (16, 32)), chance.uniform(0.05, 0.25))


def _draw_jaws(canvas: Canvas, fixed: float, moving: float, beam: float, mm: float, finish: Finish) -> None:
    """Their faces lie at two values of y, at times with something between them."""
    chance, colour = canvas.chance, mix(finish.metal, BLACK, canvas.chance.uniform(0, 0.2))
    reach, thick, gap = chance.uniform(30, 48) * mm, chance.uniform(10, 17) * mm, fixed - moving
    if gap > 4 * mm and chance.odds(0.5):
        half = np.array([min(0.4 * reach, gap * chance.uniform(0.4, 0.7)), gap / 2])
        draw_thing(canvas, np.array([reach - half[0] / 2, fixed - gap / 2]), half, finish.ground)
    outer = np.array([[0, 0], [reach, 0], [reach, 0.2 * thick], [0.3 * reach, 0.9 * thick], [0, thick]])
    inner = np.array([[0, 0], [-17, 0], [-12, -3], [-4, -5], [0, -7]]) * mm - [beam, 0]
    for y, way in [(fixed, 1), (moving, -1)]:
        for jaw in (outer, inner):
            canvas.fill(jaw * [1, way] + [0.05, y + 0.05], BLACK, 0.4)
            canvas.fill(jaw * [1, way] + [0, y], colour)


@appearance("vernier caliper", 2.6, "length", aspects=(3.2, 17), turns_deg=(90, 90, 90, 110, 65, 180))
def vernier_caliper(canvas: Canvas, aspect: float) -> list[Drawn]:
    """The main scale lies left of the axis and the vernier right of it, so above and below when it lies flat."""
    chance, work, finish = canvas.chance, Print(canvas), _finish(canvas, aspect + 12)
    count, span = chance.choice(VERNIERS)
    top = float(np.clip(2 * aspect * chance.uniform(4.5, 8), span + 12, 165))
    rule, mm = Rule(0, top, aspect, -aspect), 2 * aspect / top
    value = round((0.3 + (top - span - 2) * chance.random() ** 1.6) * count) / count
    zero, last = rule.y([value, value + span]).tolist()
    lead, beam = chance.uniform(2, 9) * mm, max(1.3, chance.uniform(10, 14) * mm)
    bare = finish.diagram and chance.odds(0.7)
    if not bare or chance.odds(0.5):
        _draw_jaws(canvas, aspect + lead, zero + lead, beam, mm, finish)
    tail = -aspect - chance.uniform(5, 45) * mm
    _plate(canvas, -beam, chance.uniform(0, 4) * mm * (not bare), tail, aspect + lead + 14 * mm, finish.metal)
    style = Lettering(canvas.assets.any_font(chance), chance.uniform(0.26, 0.42), finish.ink, chance.uniform(0.7, 1.05))
    width = chance.uniform(0.1, 0.24) * mm
    comb = Comb(0, -chance.uniform(0.22, 0.38), -chance.uniform(0.45, 0.6), width, finish.ink)
    work.comb(rule, 10, 10, comb)
    per = chance.choice([1, 10])
    work.numerals(rule, rule.multiples(10), comb, Figures(-0.8, style, 270, spell=lambda value: f"{value / per:g}"))
    small = replace(style, height=0.65 * style.height)
    if chance.odds(0.5):
        at = (-0.8, chance.choice([aspect - 5 * mm, -aspect - 4 * mm]))
        work.word("mm" if per == 1 else "cm", at, small, 270, unit=True)
    work.word(clutter.any_word(chance), (-beam / 2, (tail - aspect) / 2 - 1), small, 270)
    inches = beam > 1.9 and chance.odds(0.8)
    upper = replace(comb, x=0.3 * mm - beam, short=-0.8 * comb.short, long=-0.8 * comb.long)
    if inches:
        work.comb(inch_rule := replace(rule, high=top / 25.4), 1, chance.choice([16, 40]), upper)
        work.numerals(inch_rule, inch_rule.multiples(1), upper, Figures(upper.x + 0.7, style, 270))
    ends, slider = (
        (last - chance.uniform(3, 12) * mm, zero + lead),
        mix(finish.metal, BLACK, chance.uniform(-0.2, 0.25)),
    )
    depth = chance.uniform(0.95, 1.7)
    _plate(canvas, 0.015, depth, ends[0], zero + chance.uniform(0.4, 1) * lead, slider)
    if not bare:
        _draw_slider(canvas, beam, depth, ends, slider)
    if inches and not bare:
        marks, upper = Rule(0, 8, zero, zero - 11.11 * mm), replace(upper, x=-beam, short=comb.short, long=comb.long)
        work.comb(marks, 4, 4, upper)
        work.numerals(marks, marks.multiples(4), upper, Figures(-beam - 0.8, small, 270))
    vernier, comb = Rule(0, 10, zero, last), replace(comb, x=0.015, short=-0.8 * comb.short, long=-0.7 * comb.long)
    work.comb(vernier, 1, count // 10, comb)
    step = chance.choice([1, 1, 2]) if span > 30 else chance.choice([2, 5]) if span > 10 else chance.choice([5, 10])
    top_as = chance.choice([10, 11])  # the last numeral is 0 or 10
    figures = Figures(0.65, replace(style, height=0.75 * style.height), 270, spell=lambda value: f"{value % top_as:g}")
    work.numerals(vernier, vernier.multiples(step)[: 11 * chance.odds(0.93)], comb, figures)
    parts = work.parts(Instrument.CALIPER, aspect, -aspect, [along_axis(aspect, zero)])
    return [Drawn(parts, value, UNITS["mm"], 1 / min(count, 20))]


def _draw_slider(canvas: Canvas, beam: float, depth: float, ends: tuple[float, float], colour: Colour) -> None:
    """Its far side, the screws and the thumb rest."""
    chance, far = canvas.chance, -beam - canvas.chance.uniform(0.6, 1.3)
    canvas.fill(slab(0.5, 0.6, (far - 0.6, sum(ends) / 2), 6), mix(colour, BLACK, 0.4))
    canvas.fill(slab(0.7, 1, (depth + 0.2, ends[0] + 1), 2), mix(colour, BLACK, 0.25))
    _plate(canvas, far, -beam, *ends, mix(colour, BLACK, chance.choice([0, 0, 0.4])))
    for y in np.linspace(ends[0] + 0.5, ends[1] - 0.5, chance.choice([0, 2, 3])):
        for x in (far + 0.2, max(depth - 0.2, 1.05)):
            canvas.fill(arc(0.2, centre=(x, y)), mix(colour, BLACK, 0.6))


@appearance("dial caliper", 0.9, "composite", aspects=(6, 14), turns_deg=(90, 90, 90, 110, 65))
def dial_caliper(canvas: Canvas, aspect: float) -> list[Drawn]:
    """The slider's edge is read on the beam, and its dial settles that."""
    chance, work, finish = canvas.chance, Print(canvas), _finish(canvas, aspect + 12)
    top = 2 * aspect * chance.uniform(4.5, 5.8)
    rule, mm, value = Rule(0, top, aspect, -aspect), 2 * aspect / top, round(chance.uniform(12, top - 25), 2)
    edge, lead = float(rule.y(value)), chance.uniform(0, 8) * mm
    _draw_jaws(canvas, aspect + lead, edge + lead, 1.6, mm, finish)
    _plate(canvas, -1.6, 1.3, -aspect - 8, aspect + lead + 14 * mm, finish.metal)
    canvas.fill(box(-1.4, -1.05, -aspect - 8, aspect), BLACK, chance.uniform(0.2, 0.6))  # the rack
    style = Lettering(canvas.assets.any_font(chance), chance.uniform(0.4, 0.6), finish.ink, chance.uniform(0.7, 1))
    comb, per = Comb(0.75, -0.45, -0.8, chance.uniform(0.12, 0.25) * mm, finish.ink), chance.choice([1, 1, 10])
    work.comb(rule, 10, 10, comb)
    work.numerals(rule, rule.multiples(10), comb, Figures(-0.5, style, 270, spell=lambda value: f"{value / per:g}"))
    radius, body = chance.uniform(13, 18) * mm, chance.choice([finish.metal, BLACK, chance.colour()])
    middle = edge - 1.2 * radius - chance.uniform(2, 10) * mm
    _plate(canvas, -2.5, 2.2, middle - 1.5 * radius, edge, body)
    work.hide(edge, middle - 1.5 * radius)
    turn_mm, marked, legend = chance.choice(
        [(1, 100, "0.01mm"), (1, 100, "0.01mm"), (5, 5, "0.05mm"), (10, 10, "0.1mm")]
    )
    spec = ScaleSpec(UNITS["mm"], 0, marked, 0, 360, multiplier=turn_mm / marked, step=max(1, marked / 10), parts=10)
    placed = affine(radius * rotation(270), (-0.3, middle))
    (dial,) = draw_counted(canvas.within(placed), Instrument.INDICATOR, spec, None, value / turn_mm, legend)
    beam = work.parts(Instrument.CALIPER, aspect, -aspect, [along_axis(aspect, edge)])
    return [Drawn(beam, value, UNITS["mm"], 0.015 * turn_mm), dial.moved(placed)]


def _draw_frame(canvas: Canvas, start: float, finish: Finish) -> None:
    """A micrometer's bow, spindle and lock, which lie beyond the start of its sleeve."""
    chance = canvas.chance
    colour, bow = chance.choice([BLACK, BLACK, BLUE, finish.metal, chance.colour()]), chance.uniform(1.7, 2.6)
    middle = start + 1.6 + bow
    _plate(canvas, -0.36, 0.36, start, middle + bow * chance.uniform(0, 1), finish.metal)
    canvas.fill(band(bow, bow + chance.uniform(1.2, 2.2), 0, 180) + [0, middle], colour)
    _plate(canvas, -0.9, 0.9, start, start + 1.6, chance.choice([finish.metal, colour]))
    canvas.fill(slab(chance.choice([0.5, 1]), 0.35, (0, start + 0.8), 3), mix(finish.metal, BLACK, 0.6))
    style = Lettering(canvas.assets.any_font(chance), 0.35, WHITE if sum(colour) < 380 else BLACK)
    canvas.write(chance.choice(["0-25mm", "0.01mm", clutter.any_word(chance)]), (bow + 0.6, middle), style, 270)


@appearance("micrometer", 1.8, "length", aspects=(0.6, 2.0), turns_deg=(90, 90, 90, 60, 120))
def micrometer(canvas: Canvas, aspect: float) -> list[Drawn]:
    """The strip is as wide as the thimble. It runs from the sleeve's zero to just past the thimble's numerals."""
    chance, work, finish = canvas.chance, Print(canvas), _finish(canvas, 14)
    inches, edge = chance.odds(0.2), 1 - aspect
    per_mm = chance.uniform(0.11, 0.21) if finish.diagram else chance.uniform(0.105, 0.16)
    value = round((aspect - edge) / per_mm / 25.4, 3) if inches else round((aspect - edge) / per_mm, 2)
    start, sleeve = aspect + chance.uniform(0.2, 0.8), chance.uniform(0.68, 0.82)
    if not finish.diagram or chance.odds(0.5):
        _draw_frame(canvas, start, finish)
    _plate(canvas, -sleeve, sleeve, edge, start, finish.metal)
    style = Lettering(canvas.assets.any_font(chance), chance.uniform(0.19, 0.28), finish.ink, chance.uniform(0.7, 1.05))
    width, side = chance.uniform(0.012, 0.026), chance.choice([-1, -1, -1, 1])
    comb = Comb(0, side * chance.uniform(0.14, 0.22), side * chance.uniform(0.24, 0.34), width, finish.ink)
    canvas.fill(box(-width / 2, width / 2, edge, start if chance.odds(0.6) else aspect), finish.ink)
    rule, step = Rule(0, value * (10 if inches else 1), aspect, edge), 1 if inches else 5
    work.comb(rule, step, 1 if inches else 5, comb)
    under = replace(comb, x=-side * chance.choice([0, 0, 0.04]), short=-comb.short, long=-comb.short)
    if inches:
        work.comb(rule, 1000, 4000, under)
    else:
        work.comb(replace(rule, low=-0.5, high=value - 0.5), 1000, 1000, under)
    work.numerals(rule, rule.multiples(step), comb, Figures(comb.long + side * 0.65 * style.height, style, 270))
    work.texts = [text for text in work.texts if text.box.centre[1] > edge + 0.05]
    grip = edge - chance.uniform(1.3, 2.4)
    _plate(canvas, -0.55, 0.55, grip - 4.6, grip, finish.metal)
    _plate(canvas, -1, 1, grip - 3, edge - 0.5, finish.metal)
    canvas.paste(box(-1.04, 1.04, grip - 2.8, grip), clutter.texture(chance, canvas.assets, (40, 40)), 0.45)
    lip, cone = chance.choice([sleeve + 0.06, sleeve + 0.06, 1]), mix(finish.metal, WHITE, chance.uniform(-0.3, 0.3))
    canvas.fill(np.array([[-lip, edge], [lip, edge], [1, edge - 0.5], [-1, edge - 0.5]]), cone)
    canvas.fill(box(-lip, lip, edge, edge + 0.025), BLACK, chance.uniform(0.2, 0.9))
    divisions = 25 if inches else 50
    _draw_thimble(work, edge, value * (1000 if inches else 100) % divisions, divisions, comb, style)
    shade(canvas, -1, 1, grip, start, 0.25 * (not finish.diagram))
    parts = work.parts(Instrument.MICROMETER, aspect, -aspect, [along_axis(aspect, edge)])
    return [Drawn(parts, value, UNITS["inch" if inches else "mm"], 0.001 if inches else 0.01)]


def _draw_thimble(work: Print, edge: float, shown: float, divisions: int, comb: Comb, style: Lettering) -> None:
    """Divisions round a cone, rising to the left."""
    for mark in range(round(shown) - divisions // 5, round(shown) + divisions // 5 + 1):
        angle, major = (shown - mark) * 2 * np.pi / divisions, mark % 5 == 0
        x, reach = 0.84 * np.sin(angle), 0.42 if major else 0.27
        foot, head = np.array([x, edge]), np.array([x * (1 + reach / 3), edge - reach])
        side = np.array([comb.width / 2 * np.cos(angle), 0])
        work.canvas.fill(np.array([foot - side, foot + side, head + side, head - side]), comb.colour)
        work.ticks.append(np.array([[x * 1.04, edge - 0.12, major]]))
        if major and abs(angle) < 1.05:
            flat = replace(style, height=style.height * np.cos(angle), squeeze=style.squeeze / np.cos(angle))
            text = work.canvas.write(str(mark % divisions), (1.18 * x, edge - 0.72), flat, 270, TextKind.NUMERAL)
            work.texts.append(text.at_tick(work.ticks[-1][0, :2]))
