"""The value stage: each kind of instrument has its way of reading."""

from collections.abc import Callable

from baseline.instruments.caliper import read_bar, read_caliper
from baseline.instruments.clock import read_clock
from baseline.instruments.compass import read_compass
from baseline.instruments.counted import read_counted
from baseline.instruments.counter import read_counter
from baseline.instruments.dial import read_dial
from baseline.instruments.display import read_display
from baseline.instruments.level import read_level
from baseline.instruments.micrometer import read_micrometer
from baseline.instruments.number import Solution
from baseline.instruments.scale import Known
from baseline.question import Question
from geometry.parts import Parts
from geometry.regions import Instrument

READERS: dict[Instrument, Callable[[Parts, Question, Known], Solution]] = {
    Instrument.GAUGE: read_dial,
    Instrument.CLOCK: read_clock,
    Instrument.COMPASS: read_compass,
    Instrument.STOPWATCH: read_counted,
    Instrument.INDICATOR: read_counted,
    Instrument.COUNTER: read_dial,  # one that lies on no stopwatch or indicator is a small gauge
    Instrument.THERMOMETER: read_level,
    Instrument.VESSEL: read_level,
    Instrument.RAIN_GAUGE: read_level,
    Instrument.RULER: read_bar,
    Instrument.CALIPER: read_caliper,
    Instrument.MICROMETER: read_micrometer,
    Instrument.DISPLAY: read_display,
    Instrument.ROLLERS: read_counter,
    Instrument.DECADE: read_dial,  # alone, it too is a small gauge
}


def read_instrument(parts: Parts, question: Question, known: Known) -> Solution:
    return READERS[parts.region.kind](parts, question, known)
