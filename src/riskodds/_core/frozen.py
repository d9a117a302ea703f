"""Help for immutable values."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


def assign(value: object, **fields: object) -> None:
    """Store checked fields on a frozen dataclass, from its `__post_init__`."""
    for name, field in fields.items():
        object.__setattr__(value, name, field)


class FrozenMapping(Mapping[K, V]):
    """A read-only dict that, unlike `MappingProxyType`, can be hashed and pickled."""

    def __init__(self, items: Mapping[K, V] | Iterable[tuple[K, V]] = ()) -> None:
        self._items = dict(items)

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)
