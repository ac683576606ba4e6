"""This process's open streams, and the signals that wake them. It all runs in the event loop."""

import asyncio
import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import connection

from campaigns import live
from campaigns.live import Signal

_RECONNECT_PAUSE, _FIRST_WAIT = 0.5, 10
logger = logging.getLogger(__name__)


class Stream:
    """It joins the hub before it is authorised, so that no signal can fall between the two."""

    __slots__ = ("campaign", "ended", "is_gm", "keys", "member", "user", "wake")

    def __init__(self, campaign: str) -> None:
        self.campaign = campaign
        self.user = self.member = ""
        self.is_gm = False
        # Why to look again: the keys of this member's own acts, and "-" for anyone else's.
        self.keys: set[str] = set()
        self.ended: set[str] = set()
        self.wake = asyncio.Event()

    @property
    def must_end(self) -> bool:
        return not self.ended.isdisjoint((self.campaign, self.user, self.member))

    def end(self, of: str) -> None:
        if not self.member or of in (self.campaign, self.user, self.member):
            self.ended.add(of)
            self.wake.set()


class Hub:
    def __init__(self) -> None:
        self.open_by_user: Counter[str] = Counter()
        self._streams: dict[str, set[Stream]] = defaultdict(set)
        self._listener: asyncio.Task[None] | None = None
        self._has_listened = asyncio.Event()
        self._is_closed = False

    async def start(self) -> None:
        loop = asyncio.get_running_loop()
        if connection.vendor == "postgresql":
            self._listener = loop.create_task(self._listen())
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_listened.wait(), _FIRST_WAIT)
        else:
            live.RECEIVERS.append(lambda signal: loop.call_soon_threadsafe(self.receive, signal))

    def close(self) -> None:
        self._is_closed = True
        self._end_all()
        if self._listener:
            self._listener.cancel()

    @contextmanager
    def joined(self, campaign: str) -> Iterator[Stream]:
        stream = Stream(campaign)
        if self._is_closed:
            stream.end(campaign)
        self._streams[campaign].add(stream)
        try:
            yield stream
        finally:
            self._streams[campaign].discard(stream)
            if not self._streams[campaign]:
                del self._streams[campaign]

    def receive(self, signal: Signal) -> None:
        if signal.ends:
            for stream in self._all():
                stream.end(signal.ends)
        for stream in self._streams.get(signal.campaign, ()):
            if stream.member and (stream.is_gm or signal.members is None or stream.member in signal.members):
                stream.keys.add((signal.actor == stream.member and signal.key) or "-")
                stream.wake.set()

    def _all(self) -> Iterator[Stream]:
        return (stream for streams in self._streams.values() for stream in streams)

    def _end_all(self) -> None:
        for stream in self._all():
            stream.end(stream.campaign)

    async def _listen(self) -> None:
        import psycopg

        # These two are Django's own, and for its synchronous connections.
        ours = {
            key: value
            for key, value in connection.get_connection_params().items()
            if key not in ("cursor_factory", "context")
        }
        # Without keep-alives, a database that vanishes would leave this waiting for hours.
        parameters = {"keepalives_idle": 20, "keepalives_interval": 5, "keepalives_count": 3, **ours}
        has_failed = False
        while True:
            try:
                async with await psycopg.AsyncConnection.connect(autocommit=True, **parameters) as database:
                    await database.execute(f"LISTEN {live.CHANNEL}")
                    has_failed = False
                    self._has_listened.set()
                    # Signals may have been missed, removals among them, so every page connects and looks again.
                    self._end_all()
                    async for notice in database.notifies():
                        self.receive(Signal(*json.loads(notice.payload)))
            except psycopg.Error as fault:
                if not has_failed:
                    logger.warning("Live updates wait for the database: %s", fault)
                has_failed = True
                await asyncio.sleep(_RECONNECT_PAUSE)
