"""The captions that tell a display's fields apart: how questions name them, and how instruments print them."""

from typing import NamedTuple


class Caption(NamedTuple):
    words: str  # a pattern
    printed: tuple[str, ...]  # as the recognisers spell them
    unit: str = ""  # where it has only one
    row: int | None = None  # from the top, where makers agree on it


CAPTIONS = {
    "systolic": Caption(r"systolic|\bsys\b|收缩压|高压", ("sys", "systolic"), "mmHg", 0),
    "diastolic": Caption(r"diastolic|\bdia\b|舒张压|低压", ("dia", "diastolic"), "mmHg", 1),
    "pulse": Caption(
        r"pulse(?! ?oxi)|heart ?(rate|beat)|脉搏|脉率|心率", ("pulse", "pul", "pr", "prbpm", "hr"), "bpm", 2
    ),
    "oxygen": Caption(r"oxygen|spo2|血氧", ("spo2", "sp02"), "%", 0),
    "indoor": Caption(r"indoor|inside|室内", ("in", "indoor", "inside")),
    "outdoor": Caption(r"outdoor|outside|室外", ("out", "outdoor", "outside")),
    "maximum": Caption(r"\bmax(imum)?\b|最高|最大", ("max",)),
    "minimum": Caption(r"\bminimum\b|最低|最小", ("min",)),
    "setting": Caption(r"\bset(ting| ?point| value)?\b|设定", ("set", "sv")),
    "trip": Caption(r"\btrip\b", ("trip",)),
}
