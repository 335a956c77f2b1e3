"""Weights folders: the networks' files, and a manifest of their checksums. This package is the shipped one."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

FORMAT = 1
MANIFEST = "manifest.json"
GEOMETRY = "geometry.onnx"
TEXT = "text.onnx"
HANDS = "hands.onnx"
LEVELS = "levels.onnx"
THINGS = "things.onnx"
READOUTS = "readouts.onnx"
DIGITS = "digits.onnx"
DECADES = "decades.onnx"
CHECKPOINT = "networks.safetensors"  # all the networks, for training to go on from
YOLO = "yolo.pt"  # the classic pipeline's one model, which is never shipped

SHIPPED = Path(__file__).parent
SYNTHETIC_ONLY = Path("synthetic-only")
_UNRECORDED = "initialisation and budget not recorded"


@dataclass(frozen=True)
class Training:
    """Where weights started from, and what all their runs together cost."""

    initialisation: str
    minutes: dict[str, float] = field(default_factory=dict)  # of wall clock, by hardware
    pictures: int = 0

    def plus(self, minutes: float, hardware: str, pictures: int) -> "Training":
        total = round(self.minutes.get(hardware, 0) + minutes, 1)
        return replace(self, minutes=self.minutes | {hardware: total}, pictures=self.pictures + pictures)

    def __str__(self) -> str:
        budget = " and ".join(f"{minutes:g} min on {hardware}" for hardware, minutes in self.minutes.items())
        return f"from {self.initialisation}, {budget or 'untrained'}, {self.pictures:,} pictures"


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Weights:
    """The weights in a folder. None is the shipped ones, and "synthetic-only" those that saw no real instrument."""

    def __init__(self, source: str | os.PathLike[str] | None = None) -> None:
        folder = Path(source or SHIPPED)
        self.folder = folder = SHIPPED / folder if folder == SYNTHETIC_ONLY and not folder.exists() else folder
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            version, self._checksums = manifest["format"], dict(manifest["sha256"])
            self.training = Training(**manifest["training"]) if "training" in manifest else None
        except (FileNotFoundError, NotADirectoryError):
            raise ValueError(f"{folder} is not a weights folder: it has no {MANIFEST}") from None
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"{folder / MANIFEST} is damaged ({error!r})") from None
        if version != FORMAT:
            raise ValueError(f"{folder} holds weights of format {version}; this gaugereader reads format {FORMAT}")

    @property
    def checksum(self) -> str:
        return _checksum(json.dumps(self._checksums, sort_keys=True).encode())

    @property
    def description(self) -> str:
        return f"weights {self.checksum[:8]}, {self.training or _UNRECORDED}"

    @property
    def record(self) -> Training:
        """What a run that starts from these weights adds its own budget to."""
        return self.training or Training(f"weights {self.checksum[:8]} of unrecorded training")

    def __contains__(self, name: str) -> bool:
        return name in self._checksums

    def path(self, name: str) -> Path:
        """A file that a library opens for itself, once its checksum has been checked."""
        self.read(name)
        return self.folder / name

    def read(self, name: str) -> bytes:
        if name not in self:
            raise ValueError(f"{self.folder} has no {name}: are these the weights of another --pipeline?")
        content = (self.folder / name).read_bytes()
        if _checksum(content) != self._checksums.get(name):
            raise ValueError(f"{self.folder / name} is damaged: its checksum is not the one in {MANIFEST}")
        return content


def describe_file(path: Path) -> str:
    """A model file's name and checksum, and its training if a manifest beside it records that."""
    with suppress(ValueError):
        folder = Weights(path.parent)
        return f"{folder.path(path.name).name} ({folder.description})"
    return f"{path.name} (weights {_checksum(path.read_bytes())[:8]}, {_UNRECORDED})"


def write_weights(folder: Path, files: dict[str, bytes], training: Training | None = None) -> None:
    manifest = {"format": FORMAT, "sha256": {name: _checksum(content) for name, content in files.items()}}
    manifest |= {"training": asdict(training)} if training else {}
    for name, content in (files | {MANIFEST: json.dumps(manifest, indent=2).encode() + b"\n"}).items():
        (folder / name).write_bytes(content)
