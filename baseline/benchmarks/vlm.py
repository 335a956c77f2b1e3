"""A vision-language model behind an OpenAI-compatible endpoint, as a reader."""

import base64
import io
import json
import os
import re
from collections.abc import Mapping
from typing import Any

import openai
from PIL import Image

from baseline.benchmarks.answers import FAILED_REQUEST
from baseline.benchmarks.predictions import Prediction
from baseline.images import BadImage, open_image
from geometry.failure import Failure, Stage

JPEG_QUALITY = 95
CUT_OFF = Failure(Stage.VALUE, "the answer was cut off at the token limit")
EMPTY = Failure(Stage.VALUE, "the model gave no text")
REFUSALS_BEFORE_GIVING_UP = 8  # in a row: the address, the key or the model's name is wrong, or the server is down
KEY_FRAGMENT = 8  # a word that has this many characters of the key in it is hidden
ERROR_LENGTH = 300


class Vlm:
    """Threads may share it. A request that fails for good is a prediction whose answer begins "Error code".

    Args:
        key_variable: The environment variable that holds the key. A local server may need none.
        settings: Further fields of each request, such as `temperature`.
        longest_px: Larger images are shrunk to this.
        about: What the endpoint cannot tell, to be recorded: the prompt, the weights' checksum, how it is served.
    """

    def __init__(
        self,
        base_url: str,
        model: str,
        *,
        key_variable: str,
        settings: Mapping[str, Any],
        longest_px: int,
        retries: int,
        timeout_s: float,
        about: str,
    ) -> None:
        if not re.match(r"https?://[^/\s]", base_url):
            raise ValueError("--base-url must begin with http:// or https://, as in http://127.0.0.1:8000/v1")
        self._key = os.environ.get(key_variable, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise ValueError("the key in the environment has characters that a request cannot carry")
        base_url = base_url.rstrip("/").removesuffix("/chat/completions")
        self._client = openai.OpenAI(
            base_url=base_url, api_key=self._key or "none", max_retries=retries, timeout=timeout_s
        )
        self._model, self._settings, self._longest_px, self._refusals = model, settings, longest_px, 0
        self.fingerprint = json.dumps([base_url, model, settings, longest_px], sort_keys=True)
        facts = [about, *(f"{name} {value}" for name, value in settings.items()), f"images up to {longest_px} px"]
        self.description = self._hide_key(f"{model} ({', '.join(facts)})")

    def read(self, image: bytes, prompt: str) -> Prediction:
        if self._refusals >= REFUSALS_BEFORE_GIVING_UP:
            return _failed(f"not sent, after {REFUSALS_BEFORE_GIVING_UP} requests in a row were refused")
        try:
            address = _data_url(image, self._longest_px)
        except BadImage as error:
            return Prediction("", None, Failure(Stage.INPUT, str(error)))
        content: Any = [{"type": "image_url", "image_url": {"url": address}}, {"type": "text", "text": prompt}]
        try:
            choice = self._client.chat.completions.create(
                model=self._model, messages=[{"role": "user", "content": content}], extra_body=dict(self._settings)
            ).choices[0]
            answer = self._hide_key(choice.message.content or "").strip()
        except openai.APIError as error:
            self._refusals += _is_refusal(error)
            return _failed(self._explain(error))
        except (AttributeError, LookupError, TypeError, ValueError):  # the client does not check what comes back
            return _failed("the response is not a chat completion")
        self._refusals = 0
        return Prediction(answer, None, CUT_OFF if choice.finish_reason == "length" else None if answer else EMPTY)

    def _explain(self, error: openai.APIError) -> str:
        if isinstance(error, openai.AuthenticationError):  # its text may quote the two ends of the key
            return "401 - the key was refused" if self._key else "401 - the endpoint needs a key; see --key-env"
        if isinstance(error, openai.APIStatusError):
            text = f"{error.status_code} - {error.body}"
        else:
            text = f"{error.message} {error.__cause__ or ''}"
        text = self._hide_key(text).replace(self._key, "***") if self._key else text
        return " ".join(text.split())[:ERROR_LENGTH]

    def _hide_key(self, text: str) -> str:
        fragments = {self._key[start : start + KEY_FRAGMENT] for start in range(len(self._key) - KEY_FRAGMENT + 1)}
        return re.sub(r"\S+", lambda word: "***" if any(part in word[0] for part in fragments) else word[0], text)


def _is_refusal(error: openai.APIError) -> bool:
    """Whether the fault is the endpoint's, whatever the question."""
    return type(error) is openai.APIConnectionError or getattr(error, "status_code", None) in (401, 404)


def _failed(cause: str) -> Prediction:
    return Prediction(f"{FAILED_REQUEST}: {cause}", None, Failure(Stage.INPUT, f"the request failed: {cause}"))


def _data_url(image: bytes, longest_px: int) -> str:
    """A JPEG of the upright pixels that our own reader would see, without the file's metadata."""
    content = io.BytesIO()
    Image.fromarray(open_image(image, longest_px)).save(content, "JPEG", quality=JPEG_QUALITY)
    return f"data:image/jpeg;base64,{base64.b64encode(content.getvalue()).decode()}"
