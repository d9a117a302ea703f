"""How far long work has got, for a front end that wants to show it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Watcher = Callable[[str], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    outer = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(outer)


def report(doing: str) -> None:
    if watcher := _watcher.get():
        watcher(doing)


def counted(items: Sequence[Item], what: str) -> Iterator[Item]:
    """The items, each reported as "Goal 3 of 11" when its turn comes."""
    for number, item in enumerate(items, start=1):
        report(f"{what} {number} of {len(items)}")
        yield item
