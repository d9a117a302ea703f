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
    key: Hashable, make: Callable[[], Table], will_do: Callable[[Table], bool] | None = None
) -> Table:
    """The table kept under `key`, or else a new one. Those unused for longest make room for it."""
    with _lock:
        table: Table
        if key in _tables and (will_do is None or will_do(_tables[key])):
            _tables.move_to_end(key)
            table = _tables[key]
            return table
        _tables.pop(key, None)
        _tables[key] = table = make()
        total = sum(one.nbytes for one in _tables.values())
        while total > MOST_BYTES and len(_tables) > 1:
            total -= _tables.popitem(last=False)[1].nbytes
        return table
