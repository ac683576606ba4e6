"""Lets a page's regions, and the pages that one change wakes, reuse what was read. Queries are dear to build.

Anywhere else, as in an operation, these decorators just call their function. Nobody may change what such a function
returns.
"""

import functools
import time
from collections.abc import Callable, Collection, Hashable, Iterator, MutableMapping
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock
from typing import Any, ClassVar, ParamSpec, TypeVar
from weakref import WeakValueDictionary

P = ParamSpec("P")
Result = TypeVar("Result")
Results = MutableMapping[Hashable, Any]

_SHARED_FOR_SECONDS = 0.25
_of_the_change: ContextVar[Results] = ContextVar("of_the_change")
_of_the_page: ContextVar[Results] = ContextVar("of_the_page")


class SharedReads:
    """The rows that the pages woken by one change have read so far. An act's answer is one of those pages."""

    _in_use: ClassVar[MutableMapping[str, "SharedReads"]] = WeakValueDictionary()

    @classmethod
    def after(cls, event_id: str) -> "SharedReads":
        """Those of the act that ended with this event, which must have been committed. With no id they are new."""
        return cls._in_use.setdefault(event_id, cls()) if event_id else cls()

    def __init__(self) -> None:
        self._results: Results = {}
        self._since, self._turn = 0.0, Lock()

    @contextmanager
    def taking_turn(self, of_the_page: Results) -> Iterator[float]:
        """Pages take turns in this block. It yields a time from before anything in it was read."""
        with self._turn:
            # A slow reader's turn can come much later.
            if time.time() > self._since + _SHARED_FOR_SECONDS:
                self._results, self._since = {}, time.time()
            shared, kept = _of_the_change.set(self._results), _of_the_page.set(of_the_page)
            try:
                yield self._since
            finally:
                _of_the_change.reset(shared)
                _of_the_page.reset(kept)


def is_open_page() -> bool:
    """Whether a push or an act's answer is being made, so that other pages may want the same rows."""
    return _of_the_page.get(None) is not None


def is_page() -> bool:
    """Whether a page's regions are being built, for a push or for a load. An operation's reads are no page's."""
    return _of_the_change.get(None) is not None


@contextmanager
def sharing_reads() -> Iterator[None]:
    """For the regions of one page. Within a push they go on sharing with the other pages."""
    token = _of_the_change.set(_of_the_change.get({}))
    try:
        yield
    finally:
        _of_the_change.reset(token)


def shared_by_pages(load: Callable[P, Result]) -> Callable[P, Result]:
    """For a result that depends only on the arguments and the rows. The pages that one change wakes load it once."""
    return _reusing(_of_the_change, load)


def shared_by_key(key: Hashable, load: Callable[[], Result]) -> Result:
    """Like `shared_by_pages`, for a result that depends only on the key."""
    return _result(_of_the_change, key, load)


def shared_by_id(load: Callable[[set[str]], dict[str, Result]]) -> Callable[[Collection[str]], dict[str, Result]]:
    """Like `shared_by_pages`, for a function that gives a result for each id. Only new ids are loaded."""

    @functools.wraps(load)
    def reuse(ids: Collection[str]) -> dict[str, Result]:
        return _results_by_id(_of_the_change, load, ids, load)

    return reuse


def kept_by_page(load: Callable[P, Result]) -> Callable[P, Result]:
    """For rights and names, which no narrow topic changes. A page keeps the result until everything is touched."""
    return _reusing(_of_the_page, load)


def kept_by_id(key: Hashable, ids: Collection[str], load: Callable[[set[str]], dict[str, Result]]) -> dict[str, Result]:
    """Like `kept_by_page`, for a result that depends only on the key and an id. Only new ids are loaded."""
    return _results_by_id(_of_the_page, key, ids, load)


def _reusing(scope: ContextVar[Results], load: Callable[P, Result]) -> Callable[P, Result]:
    @functools.wraps(load)
    def reuse(*args: P.args, **kwargs: P.kwargs) -> Result:
        return _result(scope, (load, args, *kwargs.items()), lambda: load(*args, **kwargs))

    return reuse


def _result(scope: ContextVar[Results], key: Hashable, load: Callable[[], Result]) -> Result:
    results: MutableMapping[Hashable, Result] = scope.get({})
    if key not in results:
        results[key] = load()
    return results[key]


def _results_by_id(
    scope: ContextVar[Results], key: Hashable, ids: Collection[str], load: Callable[[set[str]], dict[str, Result]]
) -> dict[str, Result]:
    known = _result(scope, key, dict[str, Result])
    if missing := set(ids) - known.keys():
        known.update(load(missing))
    return {each: known[each] for each in ids}
