"""Tunes a small VLM with GRPO on a file from `gaugereader export-grpo`. The settings suit a trial on a CPU."""

import argparse
import os
from pathlib import Path

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # TRL reports its use otherwise; this must precede its import
os.environ["HF_UPDATE_DOWNLOAD_COUNTS"] = "0"  # and `datasets` reports each load, even of a local file

import torch
from datasets import load_dataset
from transformers import AutoProcessor
from trl import GRPOConfig, GRPOTrainer

from baseline.benchmarks.grpo import measurebench_reward

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("dataset", help="the parquet file")
parser.add_argument("--output", "-o", type=Path, required=True, help="a new folder for the tuned model")
parser.add_argument("--model", default="HuggingFaceTB/SmolVLM-256M-Instruct", help="a name on the hub, or a folder")
parser.add_argument("--steps", type=int, default=4)
parser.add_argument("--generations", type=int, default=4, help="completions of the one question in a step")
parser.add_argument("--tokens", type=int, default=32, help="the longest completion")
parser.add_argument("--side", type=int, default=256, help="the images' side in pixels; SmolVLM's own is 512")
options = parser.parse_args()
if options.output.exists():
    parser.error(f"{options.output} exists: name a new folder")

square = {"longest_edge": options.side}
processor = AutoProcessor.from_pretrained(
    options.model,
    do_image_splitting=False,
    size=square,
    max_image_size=square,
    image_seq_len=(options.side // 64) ** 2,  # SmolVLM-256M makes a token of every 64 by 64 pixels
    padding_side="left",
)
trainer = GRPOTrainer(
    model=options.model,
    processing_class=processor,
    reward_funcs=measurebench_reward,
    train_dataset=load_dataset("parquet", data_files=options.dataset, split="train"),
    args=GRPOConfig(
        output_dir=str(options.output),
        max_steps=options.steps,
        num_generations=options.generations,
        per_device_train_batch_size=options.generations,
        max_completion_length=options.tokens,
        use_cpu=not torch.cuda.is_available(),
        temperature=0.7,
        bf16=False,
        activation_checkpointing=False,
        logging_steps=1,
        log_completions=True,
        num_completions_to_print=1,
        save_strategy="no",
        report_to="none",
    ),
)
trainer.train()
trainer.save_model()
