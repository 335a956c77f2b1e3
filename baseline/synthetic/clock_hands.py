"""The hands of clocks and watches: plain, ornate or pierced, with their shadows."""

from dataclasses import dataclass, replace

import numpy as np

from baseline.synthetic.canvas import Canvas, arc, mirrored, together
from baseline.synthetic.chance import BLACK, BRASS, RED, STEEL, WHITE, YELLOW, Chance, Colour, mix
from baseline.synthetic.needles import back, draw_hub, front
from baseline.synthetic.shadows import draw_blurred
from geometry.parts import Pointer, Role
from geometry.plane import Array, affine, bearing, length, ray, rotation, transform

PLAIN = ("baton", "baton", "baton", "bar", "bar", "taper", "diamond", "leaf", "knife", "spade", "arrow", "sword")
ORNATE = ("spade", "spade", "pear", "pear", "moon", "scroll", "fleur", "fleur", "leaf", "arrow", "diamond", "sword")
WEIGHTS = ("plain", "plain", "flare", "disc", "crescent", "fork", "block", "spear")


@dataclass(frozen=True)
class _Make:
    shape: str
    width: float
    tail: str
    tail_reach: float
    shadow: tuple[Array, float, float]  # its offset, blur and opacity
    inlay: Colour | None = None
    pierced: bool = False
    facet: float = 0.0  # how much lighter one half is


def _profile(chance: Chance, shape: str, reach: float, width: float) -> list[tuple[float, float]]:
    """Half-widths at distances from the pivot."""
    along, at = np.linspace(0, 1, 48), chance.uniform(0.58, 0.8)
    stem = width * (0.7 - 0.6 * along)
    if shape == "leaf":
        halves = width * (0.3 + 1.3 * np.sin(np.pi * along ** chance.uniform(0.6, 1.6))) * (1.03 - along**6)
    elif shape == "scroll":
        halves = width * (0.35 + 1.6 * np.sin(along * chance.uniform(6, 14)) ** 4) * (1.1 - along**3)
    elif shape in ("moon", "spade"):
        bulge = np.sqrt(np.maximum(0, 1 - ((along - at) * reach / (2.4 * width)) ** 2))
        halves = np.maximum(stem, bulge * width * chance.uniform(1.4, 2.2))
    elif shape == "pear":
        past = np.maximum(0, (along - at + 0.08) / 0.09)
        halves = np.maximum(stem, past * np.exp(1 - past) * (1 - along**8) * (0.02 + width * chance.uniform(1, 2)))
    elif shape == "fleur":
        lobes = np.exp(-(((along - at) / chance.uniform(0.1, 0.25)) ** 2)) * abs(np.cos((along - at) * 20)) ** 0.7
        halves = stem + lobes * chance.uniform(0.04, 0.1) * (1 - along**8)
    elif shape == "sword":
        halves = width * np.interp(along, [0, at + 0.1, 1], [0.5, 1.4, 0.05])
    elif shape == "bar":
        halves = width * np.interp(along, [0, 1], [1, chance.uniform(0.7, 1)])
    else:
        return front(chance, shape, reach, width)
    return list(zip(along * reach, halves, strict=True))


def _draw_hand(canvas: Canvas, hand: Pointer, make: _Make) -> Pointer:
    chance, reach = canvas.chance, float(length(hand.tip - hand.base))
    ahead = _profile(chance, make.shape, reach, make.width)
    along, half = np.array(back(chance, make.tail, make.tail_reach, max(ahead[0][1], make.width * 0.7)) + ahead).T
    side, turn = np.c_[half, -along], rotation(float(bearing(hand.direction)))
    placed, colour = affine(turn, hand.base), (hand.colour[0], hand.colour[1], hand.colour[2])
    local, outline = canvas.within(placed), mirrored(side)
    hand = replace(hand, outline=transform(placed, outline))
    if canvas.print_only:
        return hand
    wide = (along > 0.2 * reach) & (along < 0.95 * reach) & (half > max(0.014, 0.45 * half.max()))
    inner = mirrored(side[wide] * [0.6, 1]) if wide.sum() > 1 else None
    body = together([outline, inner]) if make.pierced and inner is not None else outline
    offset, blur, opacity = make.shadow
    if opacity:
        draw_blurred(local, body + offset @ turn, BLACK, blur, opacity)
    local.fill(body, colour)
    if make.facet and not make.pierced:
        local.fill(np.vstack([side, side[::-1] * [0, 1]]), mix(colour, chance.choice([WHITE, BLACK]), make.facet))
    if make.inlay and inner is not None and not make.pierced:
        local.fill(inner, make.inlay)
    return hand


def _any_make(canvas: Canvas, ornate: bool) -> _Make:
    chance = canvas.chance
    shape, offset = chance.choice(ORNATE if ornate else PLAIN), ray(chance.gauss(180, 70)) * chance.uniform(0.01, 0.1)
    darkest = 0.6 if canvas.rough else 0.35
    return _Make(
        shape,
        chance.log_uniform(0.012, 0.06),
        chance.choice(WEIGHTS) if ornate and chance.odds(0.6) else chance.choice(["plain", "plain", "flare"]),
        chance.choice([0.03, 0.12, 0.2, 0.3, 0.38 if ornate else 0.2]),
        (offset, chance.log_uniform(0.004, 0.03), chance.uniform(0.1, darkest) * chance.odds(0.55)),
        chance.near(chance.choice([WHITE, (205, 230, 190)])) if chance.odds(0.15) else None,
        chance.odds({"moon": 0.9, "fleur": 0.6, "scroll": 0.4}.get(shape, 0.1)),
        chance.uniform(0.15, 0.5) * chance.odds(0.25),
    )


def _draw_second_hand(canvas: Canvas, hand: Pointer, make: _Make) -> Pointer:
    chance = canvas.chance
    fine, tail = min(0.45 * make.width, chance.log_uniform(0.004, 0.014)), chance.choice(WEIGHTS[:4] + ("block",))
    thin = _Make(chance.choice(["baton", "taper"]), fine, tail, chance.uniform(0.1, 0.35), make.shadow)
    if chance.odds(0.2) and not canvas.print_only:  # a disc, at the very tip on railway clocks
        radius = chance.uniform(0.025, 0.1)
        centre = hand.tip - hand.direction * chance.choice([radius, 0.25])
        canvas.fill(arc(radius, centre=centre), (hand.colour[0], hand.colour[1], hand.colour[2]))
    return _draw_hand(canvas, hand, thin)


def draw_hands(
    canvas: Canvas, time_s: float, colours: tuple[Colour, Colour], lift: Array, seconds: bool, ornate: bool
) -> list[Pointer]:
    chance, (paper, ink) = canvas.chance, colours
    metal = chance.choice([BRASS, mix(BRASS, YELLOW, 0.5), STEEL, WHITE if sum(paper) < 500 else BLACK])
    colour = chance.near(ink if chance.odds(0.72) else metal if chance.odds(0.8) else chance.colour((0.5, 1)))
    colour = ink if np.linalg.norm(np.subtract(colour, paper)) < 45 else colour
    make, long, slack_deg = _any_make(canvas, ornate), chance.uniform(0.68, 1.02), chance.gauss(0, 2)

    def hand(bearing_deg: float, reach: float, role: Role, tint: Colour = colour) -> Pointer:
        return Pointer(lift, lift + reach * ray(bearing_deg), colour=tint, role=role)

    if chance.odds(0.09):  # an alarm's hand
        alarm = hand(chance.uniform(0, 360), chance.uniform(0.3, 0.7), Role.NEEDLE, chance.choice([RED, YELLOW, STEEL]))
        _draw_hand(canvas, alarm, _Make(chance.choice(["line", "arrow"]), 0.01, "none", 0.02, (lift, 0, 0)))
    stout = replace(make, width=make.width * chance.uniform(1, 1.5), tail_reach=make.tail_reach * 0.75)
    plainer = ornate and chance.odds(0.5)
    slim = replace(make, shape=chance.choice(["taper", "leaf"]), pierced=False) if plainer else make
    hands = [
        _draw_hand(canvas, hand(time_s / 120 + slack_deg, long * chance.uniform(0.56, 0.8), Role.HOUR), stout),
        _draw_hand(canvas, hand(time_s / 10, long, Role.MINUTE), slim),
    ]
    if seconds:
        tint = chance.near(chance.choice([RED, RED, colour, colour, BRASS]))
        hands.append(_draw_second_hand(canvas, hand(time_s * 6, chance.uniform(0.65, 1.02), Role.SECOND, tint), make))
    draw_hub(canvas, lift, chance.log_uniform(0.025, 0.11), chance.choice([colour, colour, metal]))
    return hands
