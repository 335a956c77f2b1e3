"""Scores that the benchmarks' authors published. None was measured by this project."""

from dataclasses import dataclass

from baseline.benchmarks.question import Benchmark

SOURCES = {
    Benchmark.MEASUREBENCH: "arXiv:2510.26865. Reitsma et al. and Shu et al. were run on the dials only",
    Benchmark.SCALEBENCH: "github.com/JJH12234/ScaleBench. Each system saw the four options",
    Benchmark.DISTANCE: "arXiv:2510.08964",
}
PUBLISHED_CLOCK_BIAS = "Published: Qwen2.5-VL-72B says 10:10 for 73% of MeasureBench's real clocks."
SIZES = {  # ScaleBench's is given only as a fifth of 6,574
    Benchmark.MEASUREBENCH: {
        "real": 1272,
        "real, dial": 711,
        "real, digital": 96,
        "real, linear": 361,
        "real, composite": 104,
        "synthetic": 1170,
    },
    Benchmark.DISTANCE: {"all": 300},
}


@dataclass(frozen=True)
class Published:
    """One system's percentages on one subset, by the names of our metrics."""

    system: str
    subset: str
    scores: dict[str, float]


def _overall(system: str, real: float, synthetic: float) -> list[Published]:
    return [Published(system, "real", {"overall": real}), Published(system, "synthetic", {"overall": synthetic})]


PUBLISHED = {
    Benchmark.MEASUREBENCH: [
        Published("Gemini-2.5-Pro", "real", {"overall": 30.2, "value": 30.7, "unit": 96.2}),
        Published("Gemini-2.5-Pro", "real, dial", {"overall": 31.5}),
        Published("Gemini-2.5-Pro", "real, digital", {"overall": 80.2}),
        Published("Gemini-2.5-Pro", "real, linear", {"overall": 21.9}),
        Published("Gemini-2.5-Pro", "real, composite", {"overall": 3.8}),
        Published("Gemini-2.5-Pro", "synthetic", {"overall": 26.3}),
        *_overall("Qwen3-VL-235B", 22.6, 19.0),
        *_overall("GPT-5-Mini", 22.0, 17.9),
        *_overall("GPT-5", 19.8, 16.9),
        *_overall("Qwen2.5-VL-7B", 14.6, 10.9),
        *_overall("Qwen2.5-VL-7B after GRPO on 3,900 synthetic images", 19.7, 35.2),
        *_overall("Qwen2.5-VL-72B", 14.5, 11.7),
        *_overall("Claude-Opus-4.1", 14.3, 13.3),
        Published("Reitsma et al.", "real, dial", {"overall": 8.5}),
        Published("Shu et al.", "real, dial", {"value": 4.2}),
    ],
    Benchmark.SCALEBENCH: [
        Published("Gemini-2.5-Pro", "test", {"choice": 42.6}),
        Published("best fine-tuned VLM", "test", {"choice": 41.2}),
        Published("GPT-4o", "test", {"choice": 34.2}),
        Published("people", "test", {"choice": 97.4}),
    ],
    Benchmark.DISTANCE: [
        Published("Gemini-2.5-Flash", "all", {"RA_avg": 51.9}),
        Published("the paper's tuned model", "all", {"RA_0.1": 64.7, "RA_avg": 88.3}),
    ],
}
