"""Owners who may be no players at all, but slips. One would cost a real player their land."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..._board.languages import is_colour
from ..._core.errors import UnreadableError, located, quoted, warn
from ..._core.names import Spellings, fold
from ..._dice.modifiers import is_modifier
from ..slips import colour_meant, keyword_meant, modifier_meant, player_meant
from ..tables.row import Row

_FEW_TERRITORIES = 2


def check_owners(owned_rows: Sequence[tuple[str, Row]]) -> None:
    """Refuse an owner who may be a slip, unless the file shows that they are meant."""
    spellings = Spellings()
    owners = [spellings.of(owner) for owner, _ in owned_rows]
    rows = [row for _, row in owned_rows]
    for owner, meant in doubtful_owners(owners).items():
        own_rows = [row for name, row in zip(owners, rows, strict=True) if name == owner]
        if any(row.is_owner_certain for row in own_rows):
            continue
        first_row = own_rows[0]
        doubt = f"{quoted(owner)} would be a player of their own. Did you mean {meant}?"
        with located(first_row.place):
            if any(row.filled("cards") for row in own_rows):
                warn(f"{quoted(owner)} is read as a player of their own. Did you mean {meant}?")
            elif first_row.is_typed:
                raise UnreadableError(f"{doubt} If it is a player, put the name in quotes.")
            else:
                raise UnreadableError(
                    f"{doubt} If it is a player, fill in their cards on this row, if only with 0."
                )


def doubtful_owners(owners: Iterable[str]) -> dict[str, str]:
    """Return what each doubtful owner may be a slip for. `owners` has one for each territory."""
    counts = Counter(owners)
    ranked = [owner for owner, _ in counts.most_common()]
    doubts = {}
    for rank, owner in enumerate(ranked):
        meant = keyword_meant(owner) or player_meant(owner, filter(is_colour, ranked))
        if is_colour(owner):  # Of "blue" and "bleu", only the lesser is in doubt.
            meant = player_meant(owner, ranked[:rank])
        elif not meant and counts[owner] <= _FEW_TERRITORIES:
            meant = player_meant(owner, ranked[:rank]) or colour_meant(owner) or _modifier(owner)
        if meant:
            doubts[owner] = meant
    return doubts


def _modifier(owner: str) -> str | None:
    """Return the modifier that has strayed among the owners. Zombies do hold land, though."""
    if fold(owner).startswith("zombie"):
        return None
    meant = owner.casefold() if is_modifier(owner) else modifier_meant(owner)
    return meant and f"the modifier {meant}"
