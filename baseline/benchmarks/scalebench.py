"""ScaleBench's rows, and two ways to score a reading against its options."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

from baseline.benchmarks.answers import DECIMAL, final_part, first_time_s, last_number, seconds, written
from baseline.benchmarks.photos import FilePhoto
from baseline.benchmarks.question import UNKNOWN, Benchmark, Question, Verdict
from baseline.benchmarks.rows import Row, finite_number

FAMILIES = {
    "needle": "thermometer1 gauge barometers carspeed hygrometer weighscale speedometer voltmeter ammeter "
    "anemometer sphygmometer intensitymeter phmeter bodyweigh",
    "clock": "clock",
    "other-dial": "compass stopwatch dialgauge protractor",
    "level": "thermometer2 thermometer raingauge syringe beaker cylinder flask measuringcup testtube",
    "length": "straightruler taperule verniercaliper micrometer steelyard",
}
FAMILY_OF_KIND = {kind: family for family, kinds in FAMILIES.items() for kind in kinds.split()}

PERIODS = {"clock": 12 * 3600, "compass": 360}  # in seconds and degrees
CLOCK_TOLERANCE_S = 60
DIGITS = 9  # distances are rounded to this many decimals, so that binary fractions do not decide a tie

OPTION = re.compile(r"\s*([A-Z])\.\s*(.*?)\s*")
LONE_DIGIT = re.compile(r"(?<=:)(?=\d\b)")  # a few options write 10:09 as "10:9"
MINUTES = re.compile(rf"({DECIMAL})\s*min[a-z]*[\s,]*(?:and\s+)?({DECIMAL})?", re.IGNORECASE)
COLON_DURATION = re.compile(r"\d+(?::\d\d){1,2}(?:\.\d+)?")

# "B", "(b)", "B.290" and "the correct option is B", but neither "A reading of 3" nor "3 A"
LETTER = re.compile(
    r"""(?:^|(?i:answer|option|choice|output)\b)[\s:*]*(?:is\b)?[\s:*`"'(\[]*"""
    r"""([A-Z]|[a-z](?=\W*$))(?=[.,:*`"')\]]| *(?:$|\n|\(|is\b))"""
)
# What would hide the reading in free text, and what to put in its place
PROSE = {
    re.compile(r"(?<=\d),(?=\d{3}(?!\d))"): "",  # 1,200
    re.compile(r"(?<=m)\^?\{?[23]\b|(?<=H)2(?=O)|\b1(?=/min)"): "",  # kg/cm2, m^3, mmH2O, 1/min
    re.compile(r"(?<=\d)-(?=\d)"): " ",  # 20-30 has no negative number
    re.compile(r"(?<![:\d])(\d{1,2})\s*o['’]clock"): r"\1:00",
    re.compile(r"(?<=:\d\d)(?=[AaPp]\.?[Mm])"): " ",  # 10:08pm
}


@dataclass(frozen=True)
class ChoiceLabel:
    """The values of a question's options (seconds, for clocks and stopwatches), and which of them is right.

    Attributes:
        letters: One for each option.
    """

    kind: str
    options: tuple[float, ...]
    truth: float
    letters: str = ""

    def __post_init__(self) -> None:
        if not self._wrong_options():
            raise ValueError('"options" must hold at least two different values')

    def __str__(self) -> str:
        return written(self.truth, self.kind == "clock")

    def reading(self, answer: str) -> float | None:
        """The value of the option that an answer names by its letter, or else the value that it states."""
        text, options = final_part(answer), dict(zip(self.letters, self.options, strict=False))
        if named := [letter for letter in map(str.upper, LETTER.findall(text)) if letter in options]:
            return options[named[-1]]
        for pattern, replacement in PROSE.items():
            text = pattern.sub(replacement, text)
        return _reading(text, self.kind)

    def interval(self) -> tuple[float, float] | None:
        """What the open metric accepts. A compass's may reach below 0 or past 360."""
        if self.kind == "clock":
            return None
        return round(self.truth - self._tolerance(), DIGITS), round(self.truth + self._tolerance(), DIGITS)

    def judge(self, answer: str) -> Verdict:
        reading = self.reading(answer)
        if reading is None:
            return Verdict(False, {"choice": 1 / len(self.options), "open": 0.0})
        error = self._distance(reading, self.truth)
        rivals = [self._distance(reading, option) for option in self._wrong_options()]
        choice = 1 / (1 + rivals.count(error)) if error <= min(rivals) else 0.0
        correct = error <= self._tolerance()
        return Verdict(correct, {"choice": choice, "open": float(correct)})

    def _wrong_options(self) -> set[float]:
        return {option for option in self.options if self._distance(option, self.truth)}

    def _tolerance(self) -> float:
        if self.kind == "clock":
            return CLOCK_TOLERANCE_S
        return min(self._distance(option, self.truth) for option in self._wrong_options()) / 2

    def _distance(self, first: float, second: float) -> float:
        return round(abs(math.remainder(first - second, PERIODS.get(self.kind, math.inf))), DIGITS)


def to_question(row: Row, images: Path, labels: bool) -> Question:
    image = FilePhoto.under(images, row.text("image"))
    words = image.path.stem.lower().split("-")
    kind = words[1] if len(words) > 1 else UNKNOWN
    label = _label(row, kind) if labels and row.has("answer") else None
    family, given = FAMILY_OF_KIND.get(kind, UNKNOWN), row.fields.get("options")
    options = tuple(map(str, given)) if isinstance(given, list) else ()
    return Question(row.id("id"), row.text("question"), image, label, family, kind, Benchmark.SCALEBENCH, options)


def _label(row: Row, kind: str) -> ChoiceLabel:
    options = row.field("options")
    if not isinstance(options, list):
        raise ValueError(f'"options" must be a list, not {options!r}')
    values = dict(_option(str(option), kind) for option in options)
    letter = row.text("answer").strip().upper()
    if letter not in values:
        raise ValueError(f'"answer" must be one of {list(values)}, not {letter!r}')
    return ChoiceLabel(kind, tuple(values.values()), values[letter], "".join(values))


def _option(option: str, kind: str) -> tuple[str, float]:
    """The letter and the value of an option such as "A.280"."""
    if found := OPTION.fullmatch(option):
        letter, text = found[1], LONE_DIGIT.sub("0", final_part(found[2]))
        value = _reading(text, kind) if kind in ("clock", "stopwatch") else finite_number(text, "options")
        if value is not None:
            return letter, value
    raise ValueError(f'an option must be a letter and a {kind} reading, such as "A.280" or "A.10:08", not {option!r}')


def _reading(text: str, kind: str) -> float | None:
    if kind == "clock":
        return first_time_s(text)
    if kind == "stopwatch":
        return _duration_s(text)
    return last_number(text)


def _duration_s(text: str) -> float | None:
    """Seconds from "1min 5s", "1:05" or "65"."""
    if found := MINUTES.search(text):
        total = seconds(["0", *found.groups("0")])
    elif found := COLON_DURATION.search(text):
        total = seconds(["0", *found[0].split(":")][-3:])
    else:
        return last_number(text)
    return total if math.isfinite(total) else None
