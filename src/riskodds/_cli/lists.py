"""Commands that list the names that options take. All that they print is their help."""

import click

from .._dice.editions import EDITIONS
from .._dice.modifiers import NAMED
from .options import examples
from .output import write

_SHIFTS = {
    "attack-high+N": "Add N to the attacker's highest die; -N takes it away",
    "attack-low+N": "The same for the lowest die",
    "attack-all+N": "The same for every die",
    "defend-high+N": "And so for the defender, with defend-low and defend-all",
}
_NAMED = {
    name: f"{NAMED[name].effect} ({edition.title})"
    for edition in EDITIONS.values()
    for name in edition.modifiers
}


def _listing(name: str, summary: str, entries: dict[str, str], *lines: str) -> click.Command:
    width = max(map(len, entries))
    table = "\n".join(f"{key:{width}}  {words}" for key, words in entries.items())
    return click.Command(
        name,
        callback=lambda: write(click.get_current_context().get_help()),
        help=f"{summary}\n\n\b\n{table}",
        epilog=examples(*lines),
    )


modifiers = _listing(
    "modifiers",
    "The changes to the dice that --with takes.",
    _SHIFTS | _NAMED,
    "risk 20 10 --with bunker",
    "risk path 12 3 Ontario=4:capital",
)
editions = _listing(
    "editions",
    "The versions of the game that --edition takes.",
    {name: edition.title for name, edition in EDITIONS.items()},
    "risk 11 10 --edition dutch",
)
