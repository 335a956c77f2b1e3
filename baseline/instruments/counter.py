"""The value stage for a counter's wheels, and for the small dials that go on from them."""

from collections.abc import Sequence

import numpy as np

from baseline.instruments.decades import LEAST_IN_ROW, ON_DIGIT, face_size, read_register, sub_dials
from baseline.instruments.naming import Name
from baseline.instruments.number import NumberReading, Solved, faint_row, places_of, unclear, unit_beside
from baseline.instruments.scale import Known
from baseline.question import Question
from baseline.units import UNITS
from geometry.carry import carried_share
from geometry.failure import Failure, Stage
from geometry.parts import HIDDEN, Parts, Text, TextKind
from geometry.plane import Array, length
from geometry.regions import Instrument, Strip

COUNTED = {"volume": "m³", "energy": "kWh", "distance": "km"}  # what wheels count, and in which unit where none shows
SHOWN = 0.4  # the score of a wheel at the end of a row that counts
SIGMA = 0.14  # in digits: how far a wheel strays from where the finer places put it
FACE_REACH = 3.6  # in sizes of the face: how far its small dials may lie
DIALS_SUPPORT = 2.0  # log odds: such a counter is no odometer on some other instrument


def _wheels(parts: Parts) -> list[Text] | Failure:
    """A gap in the row is a wheel that can't be seen."""
    places = places_of(parts)
    clear = [index for index, text in enumerate(places) if text.box.score > SHOWN]
    if len(clear) < LEAST_IN_ROW:
        return Failure(Stage.OCR, "too few wheels could be read")
    wheels = places[clear[0] : clear[-1] + 1]
    gaps = length(np.diff([text.box.centre for text in wheels], axis=0))
    for index in np.flatnonzero(gaps < 0.55 * np.median(gaps))[::-1]:  # one wheel, found twice
        wheels.remove(min(wheels[index : index + 2], key=lambda text: text.box.score))
    gaps = length(np.diff([text.box.centre for text in wheels], axis=0))
    hidden = [index for index, text in enumerate(wheels) if text.best == HIDDEN]
    hidden += (np.flatnonzero(gaps > 1.7 * np.median(gaps)) + 1).tolist()
    return Failure(Stage.OCR, f"wheel {min(hidden) + 1} from the left is hidden") if hidden else wheels


def _positions(wheel: Text) -> tuple[Array, Array]:
    """Where it may stand, and how likely each is. Neighbouring readings make one position between them."""
    places, shares = np.array([(float(name), p) for name, p in wheel.readings if name[0].isdigit()] or [(0, 1e-6)]).T
    offsets = (places - places[:, None] + 5) % 10 - 5
    near = (abs(offsets) < 0.6) * shares
    return places + (near * offsets).sum(axis=1) / near.sum(axis=1), shares


def _digit(wheel: Text, leads: Sequence[float]) -> tuple[int, float, float]:
    """The digit that has passed, if the wheel has moved on by one of these leads; how sure that is; and its lead."""
    positions, shares = _positions(wheel)
    ahead = (positions[:, None] - np.arange(10) + 4.5) % 10 - 4.5
    fits = (1 + ((ahead[..., None] - leads) / SIGMA) ** 2).min(axis=2) ** -2.0
    odds = shares[:, None] * fits / fits.sum(axis=1, keepdims=True)
    digit = int(odds.sum(axis=0).argmax())
    lead = np.clip(ahead[odds[:, digit].argmax(), digit], min(leads), max(leads))
    return digit, float(odds[:, digit].sum()), float(lead)


def _has_cubic_metres(parts: Parts) -> bool:
    """The small 3 is often lost."""
    return any(text.best == "m" and abs(parts.region.local(text.box.centre)[0]) < 3.5 for text in parts.texts)


def read_counter(
    parts: Parts, question: Question, known: Known, dials: Sequence[Parts] = ()
) -> NumberReading | Failure:
    wheels = _wheels(parts)
    if isinstance(wheels, Failure):
        return wheels
    decimals = sum(wheel.box.kind == TextKind.DECIMAL for wheel in wheels)
    run, cut_short = sub_dials(parts, dials, decimals)
    share = run.share
    if not run.hands:
        positions, shares = _positions(wheels[-1])
        share = max(0, (positions[shares.argmax()] + ON_DIGIT) % 1 - ON_DIGIT)
    digits, sureness = "", list[float]()
    leads = (share, carried_share(share)) if run.hands else (share,)  # it glides, or steps
    for wheel in reversed(wheels):
        digit, sure, lead = _digit(wheel, leads)
        digits, sureness = str(digit) + digits, [sure * min(1, wheel.box.score / 0.6), *sureness]
        leads = (carried_share((digit + lead) / 10),)
    whole, fraction = digits[: len(digits) - decimals], digits[len(digits) - decimals :] + run.digits
    if run.hands and not cut_short:  # the last hand is read to a tenth
        fraction += str(int(10 * run.hands[-1].position) % 10)
    name = unit_beside(parts, lambda text: 1 / (1 + 0.05 * parts.region.local(text.box.centre)[0] ** 2), question.unit)
    if known.unit or not name.unit or name.unit.quantity not in COUNTED:
        asked = question.unit if question.quantity in COUNTED else None
        usual = COUNTED.get(question.quantity or "", "m³" if dials or decimals > 1 or _has_cubic_metres(parts) else "")
        name = Name(known.unit or asked or UNITS.get(usual), 0)
    doubts = [unclear(sureness, "wheel"), faint_row(parts.region), *run.doubts]
    if question.quantity not in (None, *COUNTED) and not name.unit:
        doubts.append((8.0, Failure(Stage.QUESTION, f"a counter does not measure {question.quantity}")))
    return NumberReading(
        f"{whole}.{fraction}".rstrip("."), name, question, tuple(wheels), tuple(doubts),
        DIALS_SUPPORT * bool(dials) + 2 * name.printed, tuple(hand.pointer for hand in run.hands),
        tuple(hand.dial for hand in run.hands), ("a small dial is hidden, so the number ends before it",) * cut_short,
    )  # fmt: skip


def with_decades(solved: list[Solved], decades: list[Parts], question: Question, known: Known) -> list[Solved]:
    """Give each small dial to the nearest counter. Those that have none may make a register."""
    counters = [parts for parts, _ in solved if parts.region.kind == Instrument.ROLLERS]

    def distance(dial: Parts, counter: Parts) -> float:
        assert isinstance(counter.region, Strip)
        return float(length(dial.region.centre - counter.region.centre)) / face_size(counter.region)

    owners = [
        min((c for c in counters if distance(d, c) < FACE_REACH), key=lambda c: distance(d, c), default=None)
        for d in decades
    ]
    own = {owner: [dial for dial, its in zip(decades, owners, strict=True) if its is owner] for owner in owners}
    solved = [
        (parts, read_counter(parts, question, known, own[parts]) if parts in own else one) for parts, one in solved
    ]
    return solved + [read_register(own[None], question, known)] if len(own.get(None, ())) >= LEAST_IN_ROW else solved
