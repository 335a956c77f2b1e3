"""OpenAI's chat completions, answered as `predict` answers."""

import base64
import json
import secrets
import time
from typing import Annotated, Any, Literal
from urllib.parse import unquote_to_bytes

from fastapi import HTTPException, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, ValidationError, field_validator

from baseline.benchmarks.predict import AnyReader, prediction_for
from baseline.cli.server.guards import check_input
from baseline.cli.server.prompt import bare_question

MODEL = "gaugereader"
USAGE = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}  # there are no tokens, but clients read these


class _Url(BaseModel):
    url: str


class _Text(BaseModel):
    type: Literal["text"]
    text: str


class _Image(BaseModel):
    type: Literal["image_url"]
    image_url: _Url | str


class _Message(BaseModel):
    role: str
    content: list[Annotated[_Text | _Image, Field(discriminator="type")]] = Field([], fail_fast=True)

    @field_validator("content", mode="before")
    @classmethod
    def _as_parts(cls, content: Any) -> Any:
        return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


class _Chat(BaseModel):
    """The fields that matter here. The model's name and the sampling settings don't."""

    messages: list[_Message] = Field(fail_fast=True)
    stream: bool | None = False
    n: Literal[1] | None = 1

    def prompt(self) -> str:
        """The user's latest text."""
        return "\n".join(part.text for part in self._latest(_Text))

    def image(self) -> bytes:
        """The user's latest image."""
        urls = [part.image_url for part in self._latest(_Image)]
        if len(urls) != 1:
            raise HTTPException(400, f"a user message must hold one image, not {len(urls)}")
        header, _, data = (urls[0] if isinstance(urls[0], str) else urls[0].url).partition(",")
        if not (header.lower().startswith("data:") and header.lower().endswith(";base64")):
            raise HTTPException(
                400, "the server fetches nothing: send the image as a URL like data:image/jpeg;base64,…"
            )
        try:
            return base64.b64decode(unquote_to_bytes(data))
        except ValueError:
            raise HTTPException(400, "the image's data URL is not valid base64") from None

    def _latest(self, kind: type) -> list[Any]:
        turns = (message.content for message in reversed(self.messages) if message.role == "user")
        return next(filter(None, ([part for part in turn if isinstance(part, kind)] for turn in turns)), [])


def complete(reader: AnyReader, body: bytes) -> Response:
    """The content is `predict`'s answer. Its confidence and failure come in a further field, named after the model."""
    try:
        chat = _Chat.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        raise HTTPException(400, f"{'.'.join(map(str, first['loc'])) or 'body'}: {first['msg']:.200}") from None
    image, prompt = chat.image(), chat.prompt()
    check_input(image, prompt)
    prediction = prediction_for(reader, image, bare_question(prompt))
    message = {"role": "assistant", "content": prediction.answer}
    head = {"id": f"chatcmpl-{secrets.token_hex(12)}", "created": int(time.time()), "model": MODEL}
    head["system_fingerprint"] = reader.fingerprint
    tail = {"usage": USAGE, MODEL: prediction.to_json()}
    if not chat.stream:
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        return JSONResponse(head | {"object": "chat.completion", "choices": [choice]} | tail)
    head["object"] = "chat.completion.chunk"
    chunks = [  # FlagEvalMM takes the first choice of every chunk, so the usage can't come in one of its own
        head | {"choices": [{"index": 0, "delta": message, "finish_reason": None}]},
        head | {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]} | tail,
    ]
    events = "".join(f"data: {event}\n\n" for event in [*map(json.dumps, chunks), "[DONE]"])
    return Response(events, media_type="text/event-stream")
