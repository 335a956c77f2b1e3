"""Calipers, with a vernier or a dial."""

from dataclasses import replace

import numpy as np

from baseline.synthetic.canvas import Canvas, Lettering
from baseline.synthetic.chance import BLACK, WHITE
from baseline.synthetic.rules import Comb, Figures, Print, Rule, along_axis, box
from baseline.synthetic.scales import ScaleSpec
from baseline.synthetic.scene import Drawn, appearance
from baseline.synthetic.tool_bodies import Finish, draw_jaws, draw_maker, draw_plate, draw_slider
from baseline.synthetic.turning import draw_counted
from baseline.units import UNITS
from geometry.plane import affine, rotation
from geometry.regions import Instrument

VERNIERS = [(10, 9), (10, 19), (20, 19), (20, 39), (20, 39), (50, 49), (50, 49)]  # steps, and length in mm
# Divisions of an inch on the beam; the vernier's steps, those between its numerals, and its length in divisions.
INCH_VERNIERS = [(16, 8, 4, 7), (16, 8, 4, 15), (40, 25, 5, 24), (40, 25, 5, 49)]


def _draw_inches(work: Print, rule: Rule, per_inch: int, comb: Comb, style: Lettering, finish: Finish) -> None:
    """Along the beam's far edge. `rule` is in millimetres."""
    rule = replace(rule, high=rule.high / 25.4)
    finish.cut(work, rule, 1, per_inch, comb)
    work.numerals(rule, rule.multiples(1), comb, Figures(comb.x + comb.long + 0.6 * style.height, style, 270))
    if per_inch == 40 and rule.high < 3.5 and work.canvas.rough:  # the tenths have small figures
        tenths, small = rule.multiples(0.1), replace(style, height=0.5 * style.height)
        figures = Figures(comb.x + comb.long + 0.1, small, 270, spell=lambda value: f"{round(10 * value) % 10}")
        work.numerals(rule, tenths[np.arange(len(tenths)) % 10 > 0], comb, figures)


def _draw_vernier(
    work: Print, vernier: Rule, make: tuple[int, int], comb: Comb, style: Lettering, finish: Finish
) -> None:
    chance, (count, span), rough = work.canvas.chance, make, work.canvas.rough
    finish.cut(work, vernier, *((5, 5) if count == 10 and chance.odds(0.6) else (1, count // 10)), comb)
    step = chance.choice([1, 1, 2]) if span > 30 else chance.choice([1, 2, 5]) if span > 10 else chance.choice([5, 10])
    top_as = chance.choice([10, 11])  # the last numeral is 0 or 10
    style = replace(style, height=style.height * chance.uniform(0.6, 0.7 if span < 30 and step == 1 else 0.9))
    x = comb.long + style.height * chance.uniform(0.6, 1.1)
    figures = Figures(x, style, 270, spell=lambda value: f"{value % top_as:g}")
    values = vernier.multiples(step)
    if rough and count == 20 and chance.odds(0.12):  # in hundredths
        values, figures = vernier.multiples(2.5), replace(figures, spell=lambda value: f"{10 * value:g}")
    work.numerals(vernier, values[: 11 * chance.odds(0.88 if rough else 0.95)], comb, figures)


@appearance("vernier caliper", 2.7, "length", aspects=(3.2, 17), turns_deg=(90, 90, 90, 90, 110, 65, 180))
def vernier_caliper(canvas: Canvas, aspect: float) -> list[Drawn]:
    """The main scale lies left of the axis and the vernier right of it, so above and below when it lies flat."""
    chance, work, finish = canvas.chance, Print(canvas), Finish.any(canvas, aspect + 12)
    count, span = make = chance.choice(VERNIERS)
    top = float(np.clip(2 * aspect * chance.uniform(4.5, 8), span + 12, 165))
    rule, mm = Rule(0, top, aspect, -aspect), 2 * aspect / top
    value = round((0.3 + (top - span - 2) * chance.random() ** 1.6) * count) / count
    zero, last = rule.y([value, value + span]).tolist()
    lead, inches = chance.uniform(2, 9) * mm, chance.odds(0.45)
    beam = max(2.1 if inches else 1.3, chance.uniform(9, 14) * mm)
    bare = finish.diagram and chance.odds(0.7)
    if not bare or chance.odds(0.5):
        draw_jaws(canvas, aspect + lead, zero + lead, beam, mm, finish)
    tail, head = -aspect - chance.uniform(9, 45) * mm, aspect + lead + 14 * mm
    outline = box(-beam, chance.uniform(0, 4) * mm * (not bare), tail, head)
    draw_plate(canvas, outline, finish.metal, finish)
    if not finish.diagram and chance.odds(0.35):  # the scale lies in a satin channel
        canvas.fill(
            box(-beam + 0.15, 0, tail, aspect + lead), chance.choice([BLACK, WHITE]), chance.uniform(0.05, 0.25)
        )
    style, short = finish.lettering(canvas, (0.24, 0.42)), chance.uniform(0.22, 0.4)
    comb = Comb(0, -short, -min(0.62, short + chance.uniform(0.1, 0.3)), chance.uniform(0.1, 0.24) * mm, finish.ink)
    finish.cut(work, rule, 10, 10, comb)
    per, x = chance.choice([1, 10]), comb.long - style.height * chance.uniform(0.55, 0.85)
    work.numerals(rule, rule.multiples(10), comb, Figures(x, style, 270, spell=lambda value: f"{value / per:g}"))
    small = replace(style, height=0.65 * style.height)
    if chance.odds(0.5):
        at = (x, chance.choice([aspect - 5 * mm, -aspect - 5 * mm]))
        work.word("mm" if per == 1 else "cm", at, small, 270, unit=True)
    draw_maker(work, (-beam / 2, head - 7 * mm), style)
    per_inch, steps, every, divisions = chance.choice(INCH_VERNIERS)
    if inches:
        upper = replace(comb, x=0.3 * mm - beam, short=-0.8 * comb.short, long=-0.7 * comb.long)
        _draw_inches(work, rule, per_inch, upper, replace(style, height=0.85 * style.height), finish)
    inch_vernier = Rule(0, steps, zero, zero - 25.4 * divisions / per_inch * mm)
    spare = chance.uniform(3, 13) * mm
    end = min(last, inch_vernier.end if inches else last) - spare
    draw_slider(canvas, beam, chance.uniform(1.05, 1.8), (end, zero + chance.uniform(0.6, 1) * lead), finish, bare)
    comb = replace(comb, x=0.015, short=-0.8 * comb.short, long=-0.8 * comb.long)
    if inches and not bare:
        upper = replace(comb, x=-beam, short=-comb.short, long=-comb.long)
        work.comb(inch_vernier, every, every, upper)
        figures = Figures(-beam + upper.long - 0.7 * small.height, small, 270)
        work.numerals(inch_vernier, inch_vernier.multiples(every), upper, figures)
    _draw_vernier(work, Rule(0, 10, zero, last), make, comb, style, finish)
    if canvas.rough and spare > 1.3 and chance.odds(0.7):  # its unit would contradict a beam in centimetres
        legend = chance.choice([f"{1 / count:g}mm", f"{1 / count:g}", f"1/{count}"])
        work.word(legend, (0.45, end + spare / 2 - 0.1), replace(small, height=0.17), 270)
    parts = work.parts(Instrument.CALIPER, aspect, -aspect, [along_axis(aspect, zero)])
    return [Drawn(parts, value, UNITS["mm"], 1 / min(count, 20))]


@appearance("dial caliper", 0.7, "composite", aspects=(6, 14), turns_deg=(90, 90, 90, 110, 65))
def dial_caliper(canvas: Canvas, aspect: float) -> list[Drawn]:
    """The slider's edge is read on the beam, and its dial settles that."""
    chance, work, finish = canvas.chance, Print(canvas), Finish.any(canvas, aspect + 12)
    top = 2 * aspect * chance.uniform(4.5, 5.8)
    rule, mm, value = Rule(0, top, aspect, -aspect), 2 * aspect / top, round(chance.uniform(12, top - 25), 2)
    edge, lead = float(rule.y(value)), chance.uniform(0, 8) * mm
    draw_jaws(canvas, aspect + lead, edge + lead, 1.6, mm, finish)
    draw_plate(canvas, box(-1.6, 1.3, -aspect - 8, aspect + lead + 14 * mm), finish.metal, finish)
    canvas.fill(box(-1.4, -1.05, -aspect - 8, aspect), BLACK, chance.uniform(0.2, 0.6))  # the rack
    style = finish.lettering(canvas, (0.4, 0.6))
    comb, per = Comb(0.75, -0.45, -0.8, chance.uniform(0.12, 0.25) * mm, finish.ink), chance.choice([1, 1, 10])
    work.comb(rule, 10, 10, comb)
    work.numerals(rule, rule.multiples(10), comb, Figures(-0.5, style, 270, spell=lambda value: f"{value / per:g}"))
    radius, body = chance.uniform(13, 18) * mm, chance.choice([finish.metal, BLACK, chance.colour()])
    middle = edge - 1.2 * radius - chance.uniform(2, 10) * mm
    draw_plate(canvas, box(-2.5, 2.2, middle - 1.5 * radius, edge), body, finish, 0.1)
    work.hide(edge, middle - 1.5 * radius)
    turn_mm, marked, legend = chance.choice(
        [(1, 100, "0.01mm"), (1, 100, "0.01mm"), (5, 5, "0.05mm"), (10, 10, "0.1mm")]
    )
    spec = ScaleSpec(UNITS["mm"], 0, marked, 0, 360, multiplier=turn_mm / marked, step=max(1, marked / 10), parts=10)
    placed = affine(radius * rotation(270), (-0.3, middle))
    (dial,) = draw_counted(canvas.within(placed), Instrument.INDICATOR, spec, None, value / turn_mm, legend)
    beam = work.parts(Instrument.CALIPER, aspect, -aspect, [along_axis(aspect, edge)])
    return [Drawn(beam, value, UNITS["mm"], 0.015 * turn_mm), dial.moved(placed)]
