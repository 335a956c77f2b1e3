"""Each benchmark's rules, on single answers."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baseline.benchmarks import scalebench
from baseline.benchmarks.answers import final_part, first_time_s, last_number
from baseline.benchmarks.distance import RatioLabel
from baseline.benchmarks.measurebench import parse_label
from baseline.benchmarks.rows import Row

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)

AMPERES = parse_label("interval_matching", {"interval": [4.2, 4.4], "units": ["A", "ampere"]})
CLOCK = parse_label("interval_matching", {"interval": ["10:08", "10:10"], "units": []})
DUAL = parse_label("multi_interval_matching", '{"intervals": [[3, 3.1], [43, 45]], "units": [["bar"], ["psi"]]}')
NOON = parse_label("multi_interval_matching", {"intervals": [["0:20", "0:22"], ["12:20", "12:22"]], "units": []})


def choice_label(kind, options):
    """A ScaleBench label whose first option is right."""
    lettered = [f"{letter}.{option}" for letter, option in zip("ABCD", options.split(","), strict=True)]
    fields = {"id": 1, "image": f"x-{kind}-1.jpg", "question": "?", "options": lettered, "answer": "A"}
    return scalebench.to_question(Row("here", fields), Path(), labels=True).label


def test_agrees_with_every_official_verdict(data):
    lines = (data / "measurebench/evaluator_cases.jsonl").read_bytes().splitlines()
    assert len(lines) == 97
    for case in map(json.loads, lines):
        verdict = parse_label(case["evaluator"], case["evaluator_kwargs"]).judge(case["answer"])
        official = [case["verdict"][name] for name in ("all_correct", "number_correct", "unit_correct")]
        assert list(verdict.scores.values()) == official, case
        assert verdict.correct == official[0]


@pytest.mark.parametrize(
    ("label", "answer", "overall", "value", "unit"),
    [
        (AMPERES, "Final Answer: 4.4 A", 1, 1, 1),
        (AMPERES, "Final Answer: 4.401 A", 0, 0, 1),
        (AMPERES, "Answer: 9 A? No. Answer: 4.25 V", 0, 1, 0),
        (AMPERES, r"\boxed{17/4 Amperes}, of 10", 1, 1, 1),
        (AMPERES, "答案：4.3 kPa", 1, 1, 1),  # any substring is a unit
        (AMPERES, "4.3 A u7", 1, 1, 1),  # a number after "u" is lost
        (AMPERES, "4.1-4.3 A", 0, 0, 1),  # a range ends in a negative number
        (AMPERES, "9" * 5000 + "/1", 0, 0, 0),
        (CLOCK, "10:08:30, not 4:00", 1, 1, None),
        (CLOCK, "22:09", 0, 0, None),
        (NOON, "12:22", 1, 1, None),
        (DUAL, "45 PSI", 1, 1, 1),
        (DUAL, "45 bar", 0, 1, 0),
        (DUAL, "3.2 bar", 0, 0, 1),
        (DUAL, "30 bar", 0, 0, 0),  # nearer to the psi candidate, so judged by it
        (DUAL, "", 0, 0, 0),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else None,
)
def test_measurebench(label, answer, overall, value, unit):
    assert label.judge(answer).scores == {"overall": overall, "value": value, "unit": unit}


@pytest.mark.parametrize(
    ("kind", "options", "answer", "choice", "open_"),
    [
        ("gauge", "20,10,24,40", "Final Answer: 18 bar", 1, 1),
        ("gauge", "20,10,24,40", "17.9", 1, 0),
        ("gauge", "20,10,24,40", "22.1", 0, 0),
        ("gauge", "20,10,24,40", "", 0.25, 0),
        ("gauge", "0.3,0.1,0.2,0.4", "0.35", 0.5, 1),
        ("gauge", "0.58,0.58,0.54,0.60", "0.585", 1, 1),
        ("thermometer2", "-5,5,-6,-4", "−5.2 °C", 1, 1),
        ("compass", "0,10,340,350", "357", 1, 1),
        ("compass", "358,2,90,180", "0.5", 0, 0),
        ("protractor", "0,10,20,30", "359", 0, 0),
        ("clock", "0:00,0:05,1:00,11:55", "11:59:00", 1, 1),
        ("clock", "0:00,0:05,1:00,11:55", "12:01:01", 1, 0),
        ("clock", "3:00,3:01,3:02,3:03", "15:01", 0, 1),
        ("clock", "3:00,3:01,3:02,3:03", "3", 0.25, 0),
        ("stopwatch", "1min 5s,5s,1min 6s,6s", "65.2 s", 1, 1),
        ("stopwatch", "1min 5s,5s,1min 6s,6s", "1:05", 1, 1),
        ("stopwatch", "1min 5s,5s,1min 6s,6s", "0:01:05.4", 1, 1),
        ("stopwatch", "1min 5s,5s,1min 6s,6s", "5 s", 0, 0),
        ("stopwatch", "65,5,66,6", "1 minute and 5 seconds", 1, 1),
        ("stopwatch", "2min,2,3,4", "120", 1, 1),
    ],
)
def test_scalebench(kind, options, answer, choice, open_):
    verdict = choice_label(kind, options).judge(answer)
    assert (verdict.correct, verdict.scores) == (open_, {"choice": choice, "open": open_})


@pytest.mark.parametrize(
    ("ratio", "answer", "scores"),
    [
        (2, "Final Answer: 2.01", [1, 1, 1]),
        (2, "2.1", [1, 1, 0]),
        (2, "1.5", [0, 0.6, 0]),
        (2, "3", [0, 0, 0]),
        (2, "", [0, 0, 0]),
        (0, "0.00", [1, 1, 1]),
        (0, "0.01", [0, 0, 0]),
    ],
)
def test_distance(ratio, answer, scores):
    assert RatioLabel(ratio).judge(answer).scores == dict(zip(["RA_0.1", "RA_avg", "RA_0.01"], scores, strict=True))


@pytest.mark.parametrize(
    ("label", "interval"),
    [
        (AMPERES, (4.2, 4.4)),
        (DUAL, (3, 3.1)),
        (CLOCK, None),
        (choice_label("gauge", "0.3,0.1,0.2,0.7"), (0.25, 0.35)),
        (choice_label("compass", "0,350,20,30"), (-5, 5)),
        (choice_label("clock", "1:00,2:00,3:00,4:00"), None),
        (RatioLabel(10), (9, 11)),
    ],
)
def test_interval(label, interval):
    assert label.interval() == interval


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("gauge", "1,1,1,1.0", "two different values"),
        ("gauge", "1,2,3,1 000", "'1 000' is not a number"),
        ("clock", "1:00,2:00,3:00,noon", "clock reading.*'D.noon'"),
    ],
)
def test_bad_options(kind, options, message):
    with pytest.raises(ValueError, match=message):
        choice_label(kind, options)


@quick
@given(st.decimals(-(10**6), 10**6, places=4), st.sampled_from(["", " bar", " m³", "°C", " kg/cm²"]), st.text())
def test_a_final_number_is_found_whatever_comes_before(number, unit, preamble):
    assert last_number(final_part(f"{preamble} Final Answer: {number:f}{unit}")) == float(number)


@quick
@given(st.times())
def test_a_time_is_found(time):
    assert first_time_s(f"about {time:%H:%M:%S}.") == time.hour * 3600 + time.minute * 60 + time.second


@quick
@given(st.lists(st.sampled_from([*"019:./-+ u\\٣²", "min", "Answer:", "\\boxed{", "}", "9" * 400])).map("".join))
def test_any_answer_gets_a_verdict(answer):
    choices = [choice_label(kind, "1,2,3,4") for kind in ("gauge", "compass", "stopwatch")]
    for label in [AMPERES, CLOCK, DUAL, NOON, RatioLabel(2), *choices]:
        assert all(credit is None or 0 <= credit <= 1 for credit in label.judge(answer).scores.values())
