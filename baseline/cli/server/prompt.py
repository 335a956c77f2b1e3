"""The question in a prompt that was written for a VLM."""

import re

_PREAMBLE_END = "Input: Question:"  # in ScaleBench's prompt
_FORMAT = (
    r"(?i:final answer)[*`'\"]*[:：]|最终答案[:：]|Answer with the option's letter|Answer the question using a single"
    r"|从给定的选项中|请认真读题并回答"
)
_HEADING = r"(?i:(?:the )?(?:options|choices)(?: are)?|选项)\s*[:：]"
_OPTIONS = r"[(\['\"]*A[.):：、](?s:.{1,200}?)\bB[.):：、]"
_SENTENCE_START = r"(?:(?<=[\n。？！])|(?<=[.?!] ))"
_APPENDED = re.compile(
    rf"{_SENTENCE_START}(?:[^\n.?!。？！]*?(?:{_FORMAT})| *{_OPTIONS})|(?:, )?{_HEADING}\s*{_OPTIONS}"
    r"|Finalize your output with|请以以下格式结束回答"  # MeasureBench's own openings, wherever they stand
)


def bare_question(prompt: str) -> str:
    """Less the options and format instructions around it, whose words could pick another unit or instrument."""
    return _APPENDED.split(prompt.rpartition(_PREAMBLE_END)[2].strip(), maxsplit=1)[0].strip()
