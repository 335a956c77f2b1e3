"""The splits of a data set, as its file names give them."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

SHARD = re.compile(r"-\d+-of-\d+.*|^\d+$")


def parquet_splits(files: Iterable[Path]) -> dict[str, list[Path]]:
    """Group relative paths by split: `data/val-00000-of-00002.parquet` and `val/0000.parquet` are both in `val`."""
    splits: dict[str, list[Path]] = {}
    for file in sorted(files):
        if file.suffix == ".parquet" and not any(part.startswith(".") for part in file.parts):
            folders = [folder for folder in file.parent.parts if folder != "data"]
            name = "/".join([*folders, SHARD.sub("", file.stem)]).strip("/")
            splits.setdefault(name, []).append(file)
    return splits


def choose_split(source: str, names: Collection[str], split: str | None) -> str:
    """The split that was asked for, or the only one. A name such as `english/val` also answers to its parts."""
    if not names:
        raise ValueError(
            f"{source}: not a data set: it has no data.json, Dataset/dataset/*.jsonl, parquet or CSV files"
        )
    if split is not None and split in names:
        return split
    fitting = [name for name in names if split is None or split in name.split("/")]
    if len(fitting) == 1:
        return fitting[0]
    problem = "has several splits" if fitting else f"has no split {split!r}"
    raise ValueError(f"{source} {problem}; choose one with --split: {', '.join(sorted(names))}")
