"""What a VLM is asked, in each benchmark's own words, so that its scores can stand beside the published ones."""

import re

from baseline.benchmarks.question import Benchmark, Question

CHINESE = re.compile("[\u4e00-\u9fff]")

# From FlagEvalMM's MeasureBench task (Apache-2.0)
FINAL_ANSWER = (
    "Finalize your output with: `Final Answer:`, followed by a string representing the correct answer with the reading "
    "of the instrument and the corresponding unit (if necessary)."
)
FINAL_ANSWER_CHINESE = "请以以下格式结束回答：`最终答案：`, 后跟一个带着仪表读数和对应单位（如有必要）的字符串。"

# From ScaleBench's zero-shot script for Qwen2.5-VL (Apache-2.0)
CHOOSE = (
    "You are currently a senior expert in scale recognition. Given an Image, a Question and Options, your task is to "
    "identify the scale value and select the correct option. Note that you only need to choose one option from all "
    "options without explaining any reason. Input: Question: {question}, Options: {options}. "
)


def prompt(question: Question, with_options: bool) -> str:
    """ScaleBench has no prompt without options, so it borrows MeasureBench's. DisTANCE's questions hold their own."""
    if with_options:
        if not question.options:
            raise ValueError(f"--options: question {question.id} has none; only ScaleBench's questions do")
        return CHOOSE.format(question=question.text, options="; ".join(question.options))
    if question.benchmark == Benchmark.DISTANCE:
        return question.text
    return f"{question.text}\n{FINAL_ANSWER_CHINESE if CHINESE.search(question.text) else FINAL_ANSWER}"
