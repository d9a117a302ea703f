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
    expected_bytes: int = 0,
) -> Table:
    """The table kept under `key`, or else a new one. Those unused for longest make room for it.

    With `expected_bytes`, they do so before it is made, which lowers the peak.
    """
    with _lock:
        table: Table
        if key in _tables and (will_do is None or will_do(_tables[key])):
            _tables.move_to_end(key)
            table = _tables[key]
            return table
        _tables.pop(key, None)
        if expected_bytes:
            _trim(MOST_BYTES - expected_bytes)
        table = make()
        _trim(MOST_BYTES - table.nbytes)
        _tables[key] = table
        return table


def _trim(most: int) -> None:
    total = sum(kept.nbytes for kept in _tables.values())
    while total > most and _tables:
        total -= _tables.popitem(last=False)[1].nbytes
