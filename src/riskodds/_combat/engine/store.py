"""The one store of large tables. No answer depends on what is in it already."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import RLock
from typing import Any, Protocol, TypeVar

MOST_BYTES = 275 * 2**20


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


Table = TypeVar("Table", bound=Sized)

_tables: OrderedDict[Hashable, Any] = OrderedDict()
_lock = RLock()


def stored(
    key: Hashable,
    make: Callable[[], Table],
    will_do: Callable[[Table], bool] | None = None,
    about: int = 0,
) -> Table:
    """The table kept under `key`, or else a new one. Those unused for longest make room for it.

    If it is known to take `about` so many bytes, they do so before it is made.
    """
    with _lock:
        table: Table
        if key in _tables and (will_do is None or will_do(_tables[key])):
            _tables.move_to_end(key)
            table = _tables[key]
            return table
        _tables.pop(key, None)
        if about:
            _trim(MOST_BYTES - about)
        table = make()
        _trim(MOST_BYTES - table.nbytes)
        _tables[key] = table
        return table


def _trim(most: int) -> None:
    total = sum(one.nbytes for one in _tables.values())
    while total > most and _tables:
        total -= _tables.popitem(last=False)[1].nbytes
