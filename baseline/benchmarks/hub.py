"""Data sets on the Hugging Face hub."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from baseline.benchmarks.splits import choose_split, parquet_splits

# "owner/name" looks just like a mistyped relative path, so only these names are fetched without the prefix.
KNOWN_SPLITS = {"FlagEval/MeasureBench": ("real_world", "synthetic_test")}
PREFIX = "hf://datasets/"


def hub_name(source: str) -> str | None:
    """The repository that a source names, or None if it is a local path."""
    if source.startswith(PREFIX):
        return source.removeprefix(PREFIX).strip("/")
    known = (name for name in KNOWN_SPLITS if name.lower() == source.lower())
    return None if Path(source).exists() else next(known, None)


def download(name: str, split: str | None) -> tuple[Path, str]:
    """Fetch one split's parquet files into the hub's cache; returns their folder and the split's name."""
    import huggingface_hub  # slow to import, and local data sets do not need it

    with _explained(name):
        names = KNOWN_SPLITS.get(name) or parquet_splits(
            map(Path, huggingface_hub.list_repo_files(name, repo_type="dataset"))
        )
    split = choose_split(name, names, split)
    pattern = f"*{split.replace('/', '*')}*.parquet"
    with _explained(name):
        folder = huggingface_hub.snapshot_download(name, repo_type="dataset", allow_patterns=pattern)
    return Path(str(folder)), split


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the HTTP client's errors share no base class with the hub's own
        cause = " ".join(str(error).split())
        raise OSError(f"{name}: could not be fetched from the Hugging Face hub: {cause}") from error
