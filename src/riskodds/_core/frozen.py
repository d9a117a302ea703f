"""Help for immutable values."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


def assign(value: object, **fields: object) -> None:
    """Store checked fields on a frozen dataclass, from its `__post_init__`."""
    for name, field in fields.items():
        object.__setattr__(value, name, field)


class FrozenMapping(Mapping[Key, Value]):
    """A read-only dict that, unlike `MappingProxyType`, can be hashed and pickled."""

    def __init__(self, items: Mapping[Key, Value] | Iterable[tuple[Key, Value]] = ()) -> None:
        self._items = dict(items)

    def __getitem__(self, key: Key) -> Value:
        return self._items[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)
