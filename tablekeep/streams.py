"""Server-sent events. Django authorises a stream once; after that it holds no thread and no connection."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import Any

from rules import ids, limits
from tablekeep.hub import Hub, Stream

Scope = dict[str, Any]
Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

ADDRESS = re.compile(rf"/campaigns/({ids.PATTERN})/stream/")
# Often enough that no proxy takes the stream for idle, and that a page notices a dead link.
HEARTBEAT_SECONDS = 20
_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]


async def serve_stream(
    hub: Hub, campaign: str, ask_django: Callable[[Send], Awaitable[None]], receive: Receive, send: Send
) -> None:
    with hub.joined(campaign) as stream:
        if not await _authorise(stream, ask_django, send):
            return
        if hub.open_by_user[stream.user] >= limits.STREAMS:
            await send({"type": "http.response.start", "status": 429, "headers": [(b"content-type", b"text/plain")]})
            await send({"type": "http.response.body", "body": b"This user has too many pages open."})
            return
        hub.open_by_user[stream.user] += 1
        client_left = asyncio.ensure_future(receive())
        client_left.add_done_callback(lambda _: stream.end(campaign))
        try:
            await _relay(stream, send)
        finally:
            client_left.cancel()
            hub.open_by_user[stream.user] -= 1


async def _authorise(stream: Stream, ask_django: Callable[[Send], Awaitable[None]], send: Send) -> bool:
    """Django's refusal, if that is its answer, goes to the client as it is."""
    answer: list[Event] = []

    async def keep(event: Event) -> None:
        answer.append(event)

    await ask_django(keep)
    if granted := dict(answer[0]["headers"]).get(b"stream-for"):
        stream.user, stream.member, role = granted.decode().split()
        stream.is_gm = role == "gm"
        return True
    for event in answer:
        await send(event)
    return False


async def _relay(stream: Stream, send: Send) -> None:
    """Events have no ids, since a count would tell a player that something secret had happened."""
    await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
    data = "-"
    while not stream.must_end:
        await send({"type": "http.response.body", "body": f"data: {data}\n\n".encode(), "more_body": True})
        stream.wake.clear()
        if not stream.keys and not stream.must_end:
            heartbeat = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, stream.wake.set)
            await stream.wake.wait()
            heartbeat.cancel()
        data, stream.keys = " ".join(stream.keys), set()
    await send({"type": "http.response.body"})
