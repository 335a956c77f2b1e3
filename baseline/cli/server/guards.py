"""Who may use the server, and how much they may ask of it."""

import asyncio
import ipaddress
from collections.abc import Callable, Container, Mapping
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from fastapi import HTTPException, Request, Response
from starlette.requests import ClientDisconnect

from baseline.images import BadImage, pixel_count

MOST_BYTES = 32 * 2**20  # of a body: a 24 MB file as a data URL
MOST_PIXELS = 64_000_000  # above a phone's 50-megapixel mode
MOST_CHARACTERS = 8000  # of a question
MOST_REQUESTS = 64  # arriving, waiting or being read; each holds its body in memory
UPLOAD_S = 60  # a stalled client gives up its place after this long


def _is_ours(host: str, names: Container[str]) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in names or bool(ipaddress.ip_address(name))
    except ValueError:
        return False


def check_sender(headers: Mapping[str, str], names: Container[str]) -> None:
    """Refuse other sites' pages: they give their Origin, or their Host if they point their own name at this machine."""
    host = headers.get("host", "")
    if not _is_ours(host, names):
        raise HTTPException(403, f"the host {host!r} is not this server's: name it with --allow-host")
    if headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
        raise HTTPException(403, "pages of other sites may not use this server")


def check_input(image: bytes, question: str) -> None:
    """Refuse what would cost too much to read, before any of it is decoded."""
    if len(question) > MOST_CHARACTERS:
        raise HTTPException(413, f"the question is longer than {MOST_CHARACTERS} characters")
    try:
        pixels = pixel_count(image)
    except BadImage as error:
        raise HTTPException(400, str(error)) from None
    if pixels > MOST_PIXELS:
        raise HTTPException(413, f"the image has more than {MOST_PIXELS / 1e6:g} megapixels")


async def _body(request: Request) -> bytes:
    """Counted as it arrives, since a chunked body declares no length."""
    body, declared = bytearray(), int(request.headers.get("content-length", 0))
    try:
        async with asyncio.timeout(UPLOAD_S):
            async for chunk in request.stream():
                body += chunk
                if max(declared, len(body)) > MOST_BYTES:
                    raise HTTPException(413, f"the request is larger than {MOST_BYTES / 2**20:g} MiB")
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, f"the request did not arrive within {UPLOAD_S} s") from None
    return bytes(body)


class Queue:
    """Requests in line for a few threads, so that only that many images are decoded at once."""

    def __init__(self, workers: int) -> None:
        self._pool, self._length = ThreadPoolExecutor(workers), 0

    async def answer(self, request: Request, respond: Callable[[bytes], Response]) -> Response:
        """Call `respond` with the request's body when its turn comes."""
        if self._length >= MOST_REQUESTS:
            raise HTTPException(429, f"{MOST_REQUESTS} requests are waiting already: try again", {"Retry-After": "1"})
        self._length += 1
        try:
            return await asyncio.wrap_future(self._pool.submit(respond, await _body(request)))
        finally:
            self._length -= 1
