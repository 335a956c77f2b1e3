"""Numbers and times in the text of an answer, found as MeasureBench's official evaluator finds them."""

import math
import re
from collections.abc import Iterable

FAILED_REQUEST = "Error code"  # how FlagEvalMM records a request that failed; it drops such answers from its scores

MARKERS = ("Answer:", "Answer", "答案：", "答案:", "答案")  # in order of precedence
BOXED = re.compile(r"\\boxed\{([^}]+)\}")
LOOKALIKES = str.maketrans("\u2010\u2013\u2212\u2032\u22c5", "---'·")

DECIMAL = r"(?:\d*\.\d+|\d+\.?)"
# The official pattern takes "u" and "\" for signs, and so loses the number that follows them.
NUMBER = re.compile(rf"(?P<over>[-+]?\d+)\s*/\s*(?P<under>[-+]?\d+)|[u\\]{DECIMAL}|(?P<plain>[-+]?{DECIMAL})")
TIME = re.compile(r"\b(\d{1,2}):(\d{2})(?::(\d{2}))?\b")


def final_part(answer: str) -> str:
    """The part of an answer that is judged: what follows its last marker, else its first box, else all of it."""
    if marker := next((marker for marker in MARKERS if marker in answer), None):
        answer = answer.rpartition(marker)[2]
    elif box := BOXED.search(answer):
        answer = box[1]
    return answer.translate(LOOKALIKES).strip()


def last_number(text: str) -> float | None:
    """The last decimal or fraction. Exponents and thousands separators are not understood."""
    number = math.nan
    for found in NUMBER.finditer(text):
        if found["plain"]:
            number = float(found["plain"])
        elif found["under"] and float(found["under"]):
            number = float(found["over"]) / float(found["under"])
    return number if math.isfinite(number) else None


def first_time_s(text: str) -> float | None:
    """The first h:mm or h:mm:ss, in seconds from 0:00."""
    found = TIME.search(text)
    return seconds(found.groups("0")) if found else None


def written(value: float, is_time: bool = False) -> str:
    """A value as text; a time of day is given in seconds."""
    if not is_time:
        return f"{value:.10g}"
    minutes, second = divmod(round(value), 60)
    return f"{minutes // 60}:{minutes % 60:02}" + (f":{second:02}" if second else "")


def seconds(parts: Iterable[str]) -> float:
    """Hours, minutes and seconds as seconds; the later parts may be left out."""
    return sum(float(part) * size for part, size in zip(parts, (3600, 60, 1), strict=False))
