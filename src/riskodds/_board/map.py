"""Maps: territories, the borders they can attack across, and continents."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from .._core import limits
from .._core.errors import Remedy, RiskError, quoted
from .._core.names import clean, fold, matches, only
from .._core.result import Record, Result
from .languages import in_english, places_meant

_OTHER_SPELLINGS = {
    "Western United States": "Western US, Western USA, West US, W US, West United States",
    "Eastern United States": "Eastern US, Eastern USA, East US, E US, East United States",
    "Northwest Territory": "NW Territory, NW Territories, Northwest Territories, NWT",
    "Alberta": "Western Canada",
    "Quebec": "Eastern Canada",
    "Central America": "C America, Mexico",
    "Great Britain": "Britain, GB, UK, United Kingdom",
    "Northern Europe": "N Europe, North Europe",
    "Southern Europe": "S Europe, South Europe",
    "Western Europe": "W Europe, West Europe",
    "Ukraine": "Russia",
    "Congo": "Central Africa",
    "East Africa": "E Africa, Eastern Africa",
    "North Africa": "N Africa, Northern Africa",
    "South Africa": "S Africa, Southern Africa",
    "Afghanistan": "Kazakhstan",
    "Middle East": "Mideast",
    "Siam": "Southeast Asia, SE Asia",
    "Ural": "Urals",
    "New Guinea": "Papua New Guinea",
    "Eastern Australia": "E Australia, East Australia",
    "Western Australia": "W Australia, West Australia",
    "North America": "N America, NA",
    "South America": "S America, SA",
    "Australia": "Oceania",
}


@dataclass(frozen=True)
class Territory(Record):
    """`borders` are the territories it can attack. `point` places it on an imported map."""

    name: str
    continent: str
    borders: tuple[str, ...]
    point: tuple[float, float] | None = None


@dataclass(frozen=True)
class Continent(Record):
    """`bonus` is the armies a turn for holding all of it."""

    name: str
    bonus: int


@dataclass(frozen=True)
class Map(Result):
    """A board. A border may be one-way. `load_map` makes one."""

    territories: tuple[Territory, ...]
    continents: tuple[Continent, ...]

    def __post_init__(self) -> None:
        check_size(len(self.territories))
        continents = _distinct("continent", (continent.name for continent in self.continents))
        names = _distinct("territory", (territory.name for territory in self.territories))
        for territory in self.territories:
            name, continent = territory.name, territory.continent
            if continent not in continents:
                raise RiskError(f"{name} is in {quoted(continent)}, which is not a continent here.")
            for border in territory.borders:
                if border not in names or border == name:
                    raise RiskError(f"{name} borders {quoted(border)}, not another territory here.")

    def territory(self, name: str) -> Territory:
        """Return the territory that `name` means, in any case or spacing, or as a prefix."""
        known = self._by_name
        if isinstance(name, str) and name in known:
            return known[name]
        name = clean(name, "A territory")
        meant = places_matching(name, list(known))
        if len(meant) == 1:
            return known[meant[0]]
        if not meant:
            self._refuse_other_place(name)
        otherwise = " Is it on another map?", Remedy.LIST_TERRITORIES
        return known[find_place(name, known, "territory", otherwise)]

    def continent(self, name: str) -> Continent:
        """Return the continent that `name` means."""
        known = {continent.name: continent for continent in self.continents}
        return known[find_place(name, known, "continent")]

    def _refuse_other_place(self, name: str) -> None:
        """Raise `RiskError` for a continent, or for a classic territory that this map lacks.

        A real name is no slip, so a hint at the nearest spelling would mislead.
        """
        if continent := continent_called(self, name):
            raise RiskError(
                f"{continent} is a continent, not a territory.", remedy=Remedy.LIST_TERRITORIES
            )
        english = in_english("place").get(fold(name), name)
        if english in classic_map()._by_name:
            raise RiskError(f"{english} is on the classic board, but not on the map in use.")

    @cached_property
    def _by_name(self) -> dict[str, Territory]:
        return {territory.name: territory for territory in self.territories}


@cache
def classic_map() -> Map:
    """Return the classic board of 42 territories."""
    facts = json.loads(files(__package__).joinpath("classic.json").read_bytes())
    territories = tuple(
        Territory(territory["name"], territory["continent"], tuple(territory["borders"]))
        for territory in facts["territories"]
    )
    continents = tuple(Continent(**continent) for continent in facts["continents"])
    return Map(territories, continents)


def check_size(territories: int) -> None:
    if not territories:
        raise RiskError("This map has no territories.")
    if territories > limits.TERRITORIES:
        raise RiskError(
            f"This map has {territories:,} territories, past the limit of {limits.TERRITORIES:,}."
        )


def components(board: Map) -> list[list[str]]:
    """Return the pieces of the map that no border joins in either direction, the largest first."""
    piece_of = {territory.name: [territory.name] for territory in board.territories}
    for territory in board.territories:
        for border in territory.borders:
            own, other = piece_of[territory.name], piece_of[border]
            if own is not other:
                own += other
                piece_of.update(dict.fromkeys(other, own))
    pieces: dict[str, list[str]] = {}
    for name, piece in piece_of.items():
        pieces.setdefault(piece[0], []).append(name)
    return sorted(pieces.values(), key=len, reverse=True)


def split_names(board: Map, texts: Iterable[str]) -> list[str]:
    """Return the names in texts such as "Peru, Brazil". A name with a comma in it stays whole."""
    with_commas = {
        _squeezed(territory.name): territory.name
        for territory in board.territories
        if "," in territory.name
    }
    most_parts = max((name.count(",") + 1 for name in with_commas), default=1)
    names = []
    for text in texts:
        parts = text.split(",")
        while parts:
            size = min(most_parts, len(parts))
            while size > 1 and _squeezed(",".join(parts[:size])) not in with_commas:
                size -= 1
            if name := ",".join(parts[:size]).strip():
                names.append(with_commas.get(_squeezed(name), name))
            del parts[:size]
    return names


def names_in(board: Map, given: object) -> list[str]:
    """Return the names in a list, or in one text."""
    if isinstance(given, str):
        return split_names(board, [given])
    if not isinstance(given, Iterable):
        raise RiskError(f"Give a list of territories, not {quoted(given)}.")
    return list(given)


def _squeezed(text: str) -> str:
    """Return the text in lower case and without spaces, but with its commas."""
    return "".join(text.casefold().split())


def find_place(
    name: str, known: Iterable[str], kind: str, otherwise: tuple[str, Remedy] | None = None
) -> str:
    """Return the known territory or continent that `name` means, in any of our languages."""
    name, known = clean(name, f"A {kind}"), list(known)
    meant = places_matching(name, known)
    others = {} if meant else _translations(known) | _aliases(known)
    return only(name, meant, known, kind, others, otherwise)


def territories_meant(board: Map, name: str) -> list[str]:
    """Return the territories that a clean name may mean."""
    return places_matching(name, [territory.name for territory in board.territories])


def continent_called(board: Map, name: str) -> str | None:
    """Return the continent whose whole name this is, in any spelling or language."""
    known = [continent.name for continent in board.continents]
    spellings = {own: own for own in known} | _translations(known) | _aliases(known)
    return next((own for other, own in spellings.items() if fold(other) == fold(name)), None)


def places_matching(name: str, known: list[str]) -> list[str]:
    """Return those of `known` that a clean name may mean, in English or else in translation."""
    if in_english_spelling := matches(name, known, _aliases(known)):
        return in_english_spelling
    meant = set(map(fold, places_meant(name)))
    translated = [place for place in known if fold(place) in meant]
    # "America" begins the Spanish for two continents, so it does not single out Central America.
    return translated if len(translated) > 1 or len(meant) == 1 else []


def _translations(known: list[str]) -> dict[str, str]:
    """Return the place among `known` that each folded word of our languages means."""
    here = {fold(place): place for place in known}
    pairs = in_english("place").items()
    return {form: here[fold(english)] for form, english in pairs if fold(english) in here}


def _aliases(known: Iterable[str]) -> dict[str, str]:
    """Return the usual other spellings of any classic names among `known`."""
    return {
        other: name
        for name in known
        if name in _OTHER_SPELLINGS
        for other in _OTHER_SPELLINGS[name].split(", ")
    }


def _distinct(kind: str, names: Iterable[str]) -> set[str]:
    """Return the names as a set. Raises `RiskError` if one is empty or is listed twice."""
    counts = Counter(names)
    for name, times in counts.items():
        if not name:
            raise RiskError(f"A {kind} has no name.")
        if times > 1:
            raise RiskError(f"The {kind} {name} is listed twice.")
    return set(counts)
