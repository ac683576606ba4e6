"""The ASGI application: Django runs as WSGI in a few threads, behind a guard on request bodies."""

import tempfile
from collections.abc import Awaitable, Callable
from typing import IO, Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from rules import limits

Scope = dict[str, Any]
Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

PAGE_THREADS = 4
_CHUNK = 64 * limits.KB


class Site:
    def __init__(self) -> None:
        django: Any = get_wsgi_application()
        self._pages: Any = WSGIMiddleware(django, workers=PAGE_THREADS)
        # Prints queue for a thread of their own, so they never keep anyone's edit waiting for one.
        self._prints: Any = WSGIMiddleware(django, workers=1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """a2wsgi would hand a view a cut-off body as if whole, and let a stalled upload hold a thread."""
        with tempfile.SpooledTemporaryFile(max_size=limits.MB) as body:
            size = await _receive_body(scope, receive, body)
            if size is None:
                return
            headers = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
            scope = {**scope, "headers": [*headers, (b"content-length", str(size).encode())]}
            threads = self._prints if scope["path"].endswith(".pdf") else self._pages
            await threads(scope, _replay(body), send)


async def _receive_body(scope: Scope, receive: Receive, body: IO[bytes]) -> int | None:
    """Gives the size, or None if the client left. Past the limit it stops, and Django refuses by size."""
    size = int(dict(scope["headers"]).get(b"content-length", 0))
    while size <= limits.REQUEST_BYTES:
        event = await receive()
        if event["type"] == "http.disconnect":
            return None
        body.write(event.get("body", b""))
        size = max(size, body.tell())
        if not event.get("more_body"):
            break
    body.seek(0)
    return size


def _replay(body: IO[bytes]) -> Receive:
    async def receive() -> Event:
        chunk = body.read(_CHUNK)
        return {"type": "http.request", "body": chunk, "more_body": len(chunk) == _CHUNK}

    return receive
