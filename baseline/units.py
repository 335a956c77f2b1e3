"""Units: how questions name them, how faces print them, and how they convert."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Unit:
    symbol: str  # as answers write it: no ASCII digit, which a scorer would take for the value
    quantity: str
    size: float  # in the quantity's base unit
    printed: tuple[str, ...]  # as faces print it
    words: str = ""  # a pattern for its other names in a question
    zero: float = 0.0  # its reading at the base unit's zero

    def convert(self, value: float, target: "Unit") -> float:
        if target.quantity != self.quantity:
            raise ValueError(f"cannot convert {self.symbol} ({self.quantity}) to {target.symbol} ({target.quantity})")
        return value if target == self else (value - self.zero) * self.size / target.size + target.zero


_UNITS = [
    Unit("°C", "temperature", 1, ("°C", "C", "C°", "Celsius", "Centigrade"), r"celsius|centigrade|℃|deg\w* c|摄氏"),
    Unit("°F", "temperature", 1 / 1.8, ("°F", "F", "F°", "Fahrenheit"), r"fahrenheit|℉|deg\w* f|华氏", zero=32),
    Unit("bar", "pressure", 1e5, ("bar", "BAR", "Bar"), "bars|巴"),
    Unit(
        "psi",
        "pressure",
        6894.757,
        ("psi", "PSI", "lb/in²", "lbf/in²", "psig", "psid", "psia", "lbs/sq.in"),
        "pounds per square inch",
    ),
    Unit("MPa", "pressure", 1e6, ("MPa",), "megapascals?|兆帕"),
    Unit("kPa", "pressure", 1e3, ("kPa", "KPa"), "kilopascals?|千帕"),
    Unit("hPa", "pressure", 100, ("hPa",), "hectopascals?|百帕"),
    Unit("mbar", "pressure", 100, ("mbar", "mb", "Millibars", "Millibar"), "millibars?"),
    Unit("Pa", "pressure", 1, ("Pa",), "pascals?"),
    Unit("kg/cm²", "pressure", 98066.5, ("kg/cm²", "Kg/cm²", "kp/cm²"), r"kg/cm\^?2"),
    Unit("kgf/cm²", "pressure", 98066.5, ("kgf/cm²",), r"kgf/cm\^?2"),
    Unit("mmHg", "pressure", 133.3224, ("mmHg", "mm Hg", "Torr"), "mm hg|millimet(er|re)s of mercury|torr|毫米汞柱"),
    Unit("cmHg", "pressure", 1333.224, ("cmHg",), "cm hg|centimet(er|re)s of mercury"),
    Unit("inHg", "pressure", 3386.389, ("inHg", "in.Hg", "IN HG"), "inches of mercury"),
    Unit("inH₂O", "pressure", 249.0889, ("inH2O", "in.WC", "INCHES OF WATER"), "inh2o|inches of water"),
    Unit("mmH₂O", "pressure", 9.80665, ("mmH2O", "mmWC"), "mmh2o|millimet(er|re)s of water"),
    Unit("mH₂O", "pressure", 9806.65, ("mH2O", "mWS"), "mh2o|met(er|re)s of water"),
    Unit("ftH₂O", "pressure", 2989.067, ("ftH2O", "FEET OF WATER"), "fth2o|feet of water"),
    Unit("%", "humidity", 1, ("%", "%RH", "RH%", "RH"), "per ?cent(age)?"),
    Unit("km/h", "speed", 1, ("km/h", "KM/H", "kmh", "kph"), "kmh|kph|kilomet(er|re)s per hour"),
    Unit("mph", "speed", 1.609344, ("mph", "MPH"), "miles per hour"),
    Unit("m/s", "speed", 3.6, ("m/s",), "met(er|re)s per second"),
    Unit("knots", "speed", 1.852, ("knots", "KNOTS", "kts"), "knot"),
    Unit("rpm", "rotation", 1, ("rpm", "RPM", "r/min", "1/min", "U/min", "min-1"), "r/min|revolutions per minute"),
    Unit("kg", "mass", 1, ("kg", "KG", "Kilo"), "kilo(gram)?s?|千克|公斤"),
    Unit("g", "mass", 1e-3, ("g", "grams"), "grams?"),
    Unit("lb", "mass", 0.45359237, ("lb", "lbs", "LBS", "POUNDS"), "lbs|pounds?"),
    Unit("oz", "mass", 0.028349523, ("oz", "OZ", "OUNCES"), "ounces?"),
    Unit("st", "mass", 6.35029318, ("STONE",), "stones?"),
    Unit("V", "voltage", 1, ("V", "VOLTS", "Volt"), "volts?|伏特"),
    Unit("mV", "voltage", 1e-3, ("mV", "MILLIVOLTS"), "millivolts?"),
    Unit("kV", "voltage", 1e3, ("kV",), "kilovolts?"),
    Unit("A", "current", 1, ("A", "AMPERES", "AMPS", "Ampere"), "amp(ere)?s?|安培"),
    Unit("mA", "current", 1e-3, ("mA", "MILLIAMPERES"), "milliamp(ere)?s?|毫安"),
    Unit("μA", "current", 1e-6, ("μA", "uA", "MICROAMPERES"), "microamp(ere)?s?|µa"),
    Unit("kA", "current", 1e3, ("kA",), "kiloamp(ere)?s?"),
    Unit("W", "power", 1, ("W", "WATTS"), "watts?"),
    Unit("kW", "power", 1e3, ("kW",), "kilowatts?"),
    Unit("Hz", "frequency", 1, ("Hz",), "hertz"),
    Unit("dB", "sound level", 1, ("dB", "DECIBELS"), "decibels?"),
    Unit("pH", "acidity", 1, ("pH",)),
    Unit("mm", "length", 1, ("mm", "MM"), "millimet(er|re)s?|毫米"),
    Unit("cm", "length", 10, ("cm", "CM"), "centimet(er|re)s?|厘米"),
    Unit("inch", "length", 25.4, ("inch", "in", "INCHES", "IN"), "inch(es)?|英寸"),
    Unit("ft", "length", 304.8, ("ft", "FEET"), "feet|foot"),
    Unit("ml", "volume", 1, ("ml", "mL", "ML", "cc", "cm³"), "ml|millilit(er|re)s?|cc|毫升"),
    Unit("L", "volume", 1000, ("L", "Litre", "Liter"), "lit(er|re)s?"),
    Unit("fl oz", "volume", 29.5735, ("fl.oz", "FL OZ"), "fluid ounces?"),
    Unit("cup", "volume", 236.588, ("cup", "CUPS"), "(?<=in )cups?"),
    Unit("pint", "volume", 473.176, ("pint", "PINTS"), "pints?"),
    Unit("quart", "volume", 946.353, ("qt", "QUART"), "quarts?"),
    Unit("L/min", "flow", 1, ("L/min", "LPM"), "lpm|lit(er|re)s per minute"),
    Unit("L/h", "flow", 1 / 60, ("L/h", "LPH"), "lph|lit(er|re)s per hour"),
    Unit("m³/h", "flow", 1000 / 60, ("m³/h",), "cubic met(er|re)s per hour"),
    Unit("gpm", "flow", 3.785412, ("GPM",), "gallons per minute"),
    Unit("m³", "volume", 1e6, ("m³",), "cubic met(er|re)s?|立方米"),
    Unit("ft³", "volume", 28316.85, ("ft³", "CUBIC FEET"), "cubic f(oo|ee)t"),
    Unit("gal", "volume", 3785.412, ("GALLONS",), "gallons?"),
    Unit("km", "distance", 1, (), "kilomet(er|re)s?|公里"),
    Unit("miles", "distance", 1.609344, ("MILES",), "mile"),
    Unit("kWh", "energy", 1, ("kWh", "kW·h", "KILOWATT HOURS"), "kilowatt[ -]hours?|千瓦时"),
    Unit("Ω", "resistance", 1, ("Ω",), "ohms?"),
    Unit("kΩ", "resistance", 1e3, ("kΩ",), "kilo-?ohms?"),
    Unit("MΩ", "resistance", 1e6, ("MΩ",), "mega?-?ohms?"),
    Unit("bpm", "pulse", 1, ("bpm",), "beats per minute"),
    Unit("lux", "illuminance", 1, ("lux",)),
    Unit("ppm", "share", 1, ("ppm",), "parts per million"),
    Unit("mg/dL", "mass concentration", 1, ("mg/dL",)),
    Unit("mmol/L", "concentration", 1, ("mmol/L",)),
    Unit("°", "angle", 1, ("deg", "DEGREES")),
    Unit("s", "time", 1, ("sec", "SECONDS"), "(?<=in )seconds"),
    Unit("min", "time", 60, ("MINUTES",), "(?<=in )minutes"),
]
NEVER_NEGATIVE = ("speed", "rotation", "mass", "humidity", "length", "volume", "flow", "angle", "time")
# Needle gauges seldom measure these, and their short symbols are mostly pieces of other words there.
SELDOM_ON_DIALS = {"length", "volume", "time", "angle", "distance", "energy", "resistance", "pulse", "illuminance"}
SELDOM_ON_DIALS |= {"share", "mass concentration", "concentration"}
UNITS = {unit.symbol: unit for unit in _UNITS}


def as_volume(unit: Unit) -> Unit:
    """On a vessel, ounces are fluid ones."""
    return UNITS["fl oz"] if unit.symbol == "oz" else unit


def unit_named(name: str) -> Unit:
    """The unit that a user means by a symbol or a name."""
    for unit in _UNITS:
        forms = [form.lower() for form in (unit.symbol, *unit.printed)]
        if name.strip().lower() in forms or (unit.words and re.fullmatch(unit.words, name.strip().lower())):
            return unit
    raise ValueError(f"unknown unit {name!r}; known units are {', '.join(UNITS)}")
