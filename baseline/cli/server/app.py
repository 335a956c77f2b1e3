"""The server's routes."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import Depends, FastAPI, Request, Response
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from baseline.benchmarks.predict import available_cores
from baseline.cli.server.chat import MODEL, complete
from baseline.cli.server.guards import Queue, check_sender
from baseline.cli.server.upload import read_upload
from baseline.pipeline import Reader

PAGE = Path(__file__).with_name("page")
PAGE_POLICY = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"


def _error(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    """OpenAI's form, whose message its clients show."""
    kind = {429: "rate_limit_error", 500: "server_error"}.get(status, "invalid_request_error")
    return JSONResponse({"error": {"message": message, "type": kind, "param": None, "code": None}}, status, headers)


def make_app(reader: Reader, workers: int | None = None, hosts: Iterable[str] = ()) -> FastAPI:
    """`hosts` are the names that clients may use for the server, besides localhost and IP addresses."""
    names, queue = {"localhost", *map(str.lower, hosts)}, Queue(workers or available_cores())

    async def guard(request: Request) -> None:
        check_sender(request.headers, names)

    app = FastAPI(openapi_url=None, dependencies=[Depends(guard)])  # FastAPI's docs pages would load from a CDN

    @app.exception_handler(HTTPException)
    async def refuse(_: Request, error: HTTPException) -> Response:
        return _error(error.status_code, error.detail, error.headers)

    @app.exception_handler(Exception)
    async def apologise(_: Request, error: Exception) -> Response:
        return _error(500, f"unexpected {type(error).__name__}: the server's log has the details")

    @app.get("/v1/models")
    async def models() -> dict[str, Any]:
        return {"object": "list", "data": [{"id": MODEL, "object": "model", "created": 0, "owned_by": MODEL}]}

    @app.post("/v1/chat/completions")
    async def chat(request: Request) -> Response:
        return await queue.answer(request, partial(complete, reader))

    @app.post("/read")
    async def read(request: Request, question: str = "") -> Response:
        return await queue.answer(request, partial(read_upload, reader, question))

    @app.get("/")
    async def page() -> Response:
        headers = {"Content-Security-Policy": PAGE_POLICY}
        return Response((PAGE / "index.html").read_bytes(), headers=headers, media_type="text/html")

    app.mount("/page", StaticFiles(directory=PAGE))
    return app
