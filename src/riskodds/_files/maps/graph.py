"""Maps as a JSON graph: `{"1": {"name": "Fen", "links": {"2": "Tor"}}, ...}`."""

from typing import Any

from ..._board.map import Continent, Map, check_size
from ..._core.errors import UnreadableError, located, quoted, warn
from ..._core.names import clean, fold
from .entries import Entry, connected, joined, numbered

# The format has no continents, and every territory needs one.
_WHOLE = Continent("World", 0)


def is_graph(data: object) -> bool:
    return (
        isinstance(data, dict)
        and data.keys().isdisjoint(("format", "territories", "continents"))
        and any(isinstance(node, dict) and "links" in node for node in data.values())
    )


def parse_graph(data: dict[str, Any]) -> Map:
    """Return the map in such a graph. The links may also be a list of ids."""
    check_size(len(data))
    names, borders = {}, {}
    for key, node in data.items():
        with located(f"territory {quoted(key)}"):
            if not isinstance(node, dict) or not node.keys() >= {"name", "links"}:
                raise UnreadableError('Expected an object with a "name" and "links".')
            names[key] = clean(_text(node["name"], "The name"), "The name") or clean(key, "An id")
    for key, node in data.items():
        with located(f"territory {quoted(key)}"):
            borders[key] = _links(node["links"], names)
    entries = {
        key: Entry(0, key, clean(name, "A name"), _WHOLE.name, None)
        for key, name in zip(names, numbered(list(names.items())), strict=True)
    }
    return connected(joined(entries, borders, [_WHOLE]))


def _links(links: object, names: dict[str, str]) -> list[str]:
    if not isinstance(links, dict | list):
        raise UnreadableError('Expected links such as {"2": "Tor"}, or a list of ids.')
    keys = [_text(key, "A link") for key in links]
    for key in keys:
        if key not in names:
            raise UnreadableError(f"The link {quoted(key)} is not the id of any territory.")
        label = links[key] if isinstance(links, dict) else None
        if label and isinstance(label, str) and fold(label) != fold(names[key]):
            warn(f"The link {quoted(key)} says {quoted(label)}, but leads to {names[key]}.")
    return keys


def _text(value: object, what: str) -> str:
    if type(value) not in (str, int):
        raise UnreadableError(f"{what} must be text or a whole number.")
    return str(value)
