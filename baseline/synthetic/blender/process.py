"""Keeps Blender in a process of its own, where it prints to a log and sees none of the user's settings."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from importlib.util import find_spec
from itertools import count
from multiprocessing.util import Finalize
from pathlib import Path

import numpy as np
from PIL import Image

from baseline.synthetic.blender.stage import Stage
from geometry.plane import Pixels

_WORKER = Path(__file__).with_name("worker.py")
_LOCK = threading.Lock()


class _Blender:
    def __init__(self) -> None:
        if not find_spec("bpy"):
            raise ValueError('the Blender back end needs bpy: pip install "gaugereader[blender]" (see docs/blender.md)')
        scratch = tempfile.TemporaryDirectory(prefix="gaugereader-blender-")
        self.folder = Path(scratch.name)
        settings = {name: value for name, value in os.environ.items() if not name.startswith(("BLENDER_", "OCIO"))}
        settings |= dict.fromkeys(("BLENDER_USER_RESOURCES", "XDG_CACHE_HOME", "TMPDIR", "TEMP"), scratch.name)
        with (self.folder / "log").open("w") as log:
            pipe, command = subprocess.PIPE, [sys.executable, "-P", str(_WORKER), scratch.name]
            self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log, env=settings, text=True)
        Finalize(self, self._stop, (self.process, scratch), exitpriority=0)  # unlike atexit, it runs in pools too

    @staticmethod
    def _stop(process: subprocess.Popen[str], scratch: tempfile.TemporaryDirectory[str]) -> None:
        process.kill()
        with suppress(BrokenPipeError), process:  # closes its pipes, and waits
            pass
        scratch.cleanup()

    def render(self, stage: Stage) -> Pixels:
        names = (f"{number}.tga" for number in count())

        def plain(array: np.ndarray) -> object:
            """Pictures travel as files."""
            if array.dtype != np.uint8:
                return array.tolist()
            Image.fromarray(array).save(path := self.folder / next(names))
            return str(path)

        assert self.process.stdin and self.process.stdout
        with suppress(BrokenPipeError):
            print(json.dumps(asdict(stage), default=plain), file=self.process.stdin, flush=True)
        if name := self.process.stdout.readline().strip():
            with Image.open(self.folder / name) as picture:
                return np.asarray(picture.convert("RGB"))
        last = (self.folder / "log").read_text(errors="replace").strip().rpartition("\n")[2]
        raise ValueError(f"Blender stopped with status {self.process.wait()}: {last} (see docs/blender.md)")


@cache
def _blender(_owner: int) -> _Blender:
    """One for each process, since a fork must not share its parent's."""
    return _Blender()


def render(stage: Stage) -> Pixels:
    with _LOCK:
        try:
            return _blender(os.getpid()).render(stage)
        except BaseException:  # it may be dead, or owe an answer
            _blender.cache_clear()
            raise
