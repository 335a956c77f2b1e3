"""A network that runs on ONNX Runtime."""

import os
import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, when onnxruntime is imported

import onnxruntime  # noqa: E402


class Network:
    """Loads its model, given as bytes or a path, on first use. Threads may share it."""

    def __init__(self, model: bytes | str, threads: int) -> None:
        self._model, self._threads = model, threads
        self._session: Any = None
        self._loading = threading.Lock()

    @property
    def session(self) -> Any:
        with self._loading:
            if self._session is None:
                options = onnxruntime.SessionOptions()
                options.intra_op_num_threads, options.log_severity_level = self._threads, 3
                options.add_session_config_entry("session.intra_op.allow_spinning", "0")
                self._session = onnxruntime.InferenceSession(self._model, options, ["CPUExecutionProvider"])
        return self._session

    def __call__(self, pictures: NDArray[Any]) -> list[NDArray[np.float32]]:
        """Run on (N, height, width, 3) pictures."""
        session, batch = self.session, np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32)
        return list(session.run(None, {session.get_inputs()[0].name: batch}))
