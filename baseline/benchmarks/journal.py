"""The answers of an unfinished run, saved one by one so that it can be resumed."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from baseline.benchmarks.predictions import Prediction

HEADER = b'{"gaugereader_journal": 1}'


def entry_key(fingerprint: str, question: str, image: bytes) -> str:
    """A checksum of everything that decides an answer, so that no other weights or data can find its entry."""
    checksum = hashlib.sha256(json.dumps([fingerprint, question]).encode())
    checksum.update(image)
    return checksum.hexdigest()


def journal_path(output: Path) -> Path:
    return output.with_name(output.name + ".journal")


class Journal:
    """A header, then a line of JSON for each answer, in a file beside the output.

    Attributes:
        earlier: The answers that earlier runs left, by `entry_key`.
    """

    def __init__(self, output: Path) -> None:
        self.path = journal_path(output)
        self.earlier: dict[str, Prediction] = {}
        content = self.path.read_bytes() if self.path.exists() else b""
        if not HEADER.startswith(content[: len(HEADER)]):
            raise ValueError(f"{self.path} exists and is not a journal; remove it or choose another output")
        for line in content.splitlines()[1:]:
            with suppress(ValueError, KeyError, TypeError):  # torn by an interruption: that image is read again
                fields = json.loads(line)
                self.earlier[fields["key"]] = Prediction.from_json(fields)
        with self.path.open("ab") as file:  # also finds out, before any work is done, whether it can be written
            file.write(HEADER[len(content) :])

    def add(self, key: str, prediction: Prediction) -> None:
        entry = json.dumps({"key": key, **prediction.to_json()}).encode()
        with self.path.open("ab") as file:
            # The header is gone if another run on this output has finished. The line break ends any torn entry.
            file.write(HEADER[file.tell() :] + b"\n" + entry)

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
