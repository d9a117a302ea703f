"""Commands that advise."""

from typing import Any

import click

import riskodds

from .._core.counts import parse_count
from .._core.errors import RiskError
from .._core.result import Result
from .odds import ATTACKERS, DEFENDERS, counts_in, names_a_file, unlisted
from .options import (
    ALL,
    DICE,
    ENCODING,
    FILE,
    READING,
    RULES,
    TACTICS,
    UNLISTED_BALANCED,
    VIA,
    Choices,
    Count,
    examples,
    question,
)

PLAYER = click.option("--player", required=True, help="The player to advise.")
EFFORT = click.option(
    "--effort", type=float, default=1, metavar="N", help="Try N times as many lists of orders (1)."
)
_CHANCES = click.option(
    "--chance", multiple=True, metavar="80%", help="The chance wanted. Repeatable."
)
GOALS = [
    click.option("--continent", multiple=True, help="Goal: take this continent."),
    click.option(
        "--eliminate", multiple=True, metavar="PLAYER", help="Goal: take all this player holds."
    ),
    click.option(
        "--take", multiple=True, metavar="T1,T2,...", help="Goal: take these territories."
    ),
]


@question(
    "need",
    click.argument("words", metavar="STEP... | FILE", nargs=-1, required=True, type=FILE),
    _CHANCES,
    *(VIA, *READING, *RULES, *TACTICS),
    epilog=examples(
        "risk need 12", "risk need 3 2 1 --chance 95%", "risk need 10 --chance 100% --balanced"
    ),
)
def need(
    choices: Choices, words: tuple[str, ...], chance: tuple[str, ...], via: tuple[str, ...]
) -> Result:
    """The fewest attackers for a wanted chance.

    Give the defenders of one territory or of each on a path, or a FILE, as for "risk path". For
    each of a range of defenders, see "risk curve".
    """
    words = unlisted(words)
    if not names_a_file(choices, words, via):
        return riskodds.armies_needed(
            words, chance=chance or None, rules=choices.rules(), tactics=choices.tactics()
        )
    from .._advice.need import needed_along

    return needed_along(choices.scenario(words[0], via), chance or None)


@question(
    "curve",
    click.argument("defenders", metavar="[RANGE]", default="1-30"),
    *(_CHANCES, *RULES, *TACTICS, ALL),
    epilog=examples(
        "risk curve", "risk curve 10-200:10 --chance 50% --with capital --plot even.png"
    ),
)
def curve(choices: Choices, defenders: str, chance: tuple[str, ...]) -> Result:
    """The attackers needed for each of a range of defenders.

    RANGE is as for "risk table", and is 1-30 unless given. At 50%, this is the break-even curve.
    """
    return riskodds.need_curve(
        counts_in(defenders, "Defenders"),
        chance=chance or None,
        rules=choices.rules(),
        tactics=choices.tactics(),
    )


@question(
    "advise",
    *(ATTACKERS, DEFENDERS, *DICE),
    UNLISTED_BALANCED,
    epilog=examples("risk advise 11 10", "risk advise 30 12 --with capital --plot moves.png"),
)
def advise(choices: Choices, attackers: int, defenders: int) -> Result:
    """Roll by hand or blitz, in RISK: Global Domination.

    Rolls made by hand use fair dice, and a blitz uses Balanced Blitz.
    """
    return riskodds.advise(attackers, defenders, rules=choices.rules())


@question(
    "plan",
    click.argument("file", type=FILE),
    *(PLAYER, *GOALS),
    click.option(
        "--reinforce", type=Count("--reinforce"), default=0, help="New armies to place first."
    ),
    *(EFFORT, *READING, *RULES),
    epilog=examples(
        "risk plan examples/position.csv --player blue --continent Asia",
        "risk plan examples/position.csv --player blue --eliminate green --reinforce 10",
    ),
)
def plan(
    choices: Choices, file: str, player: str, reinforce: int, effort: float, **goal: tuple[str, ...]
) -> Result:
    """A route with one attacker for each territory. Most people want "risk turn".

    That counts new armies and cards, and lets stacks work together. This can often prove its
    route the best of its kind. FILE is a scenario, a position or a link.
    """
    scenario = choices.all_out(file)
    return riskodds.best_plan(
        scenario,
        player=player,
        reinforce=reinforce,
        effort=effort,
        **goal_keywords(scenario, **goal),
    )


def goal_keywords(scenario: "riskodds.Scenario", **goal: tuple[str, ...]) -> dict[str, Any]:
    """Return the library's keywords for the `GOALS`."""
    from .._board.map import split_names

    names = {**goal, "take": split_names(scenario.map, goal["take"])}
    return {key: names[key] if given else None for key, given in goal.items()}


@question(
    "defend",
    click.argument("armies", type=Count("Armies")),
    click.option(
        "--territories", required=True, type=Count("--territories"), help="The length of the line."
    ),
    click.option("--against", required=True, type=Count("--against"), help="The attacking stack."),
    *RULES,
    epilog=examples("risk defend 20 --territories 4 --against 20"),
)
def defend(choices: Choices, armies: int, territories: int, against: int) -> Result:
    """The best spread of armies along a line of territories."""
    return riskodds.best_spread(
        armies, territories=territories, against=against, rules=choices.rules()
    )


@question(
    "luck",
    click.argument("words", metavar="A D A_LEFT D_LEFT | FILE", nargs=-1, required=True, type=FILE),
    *(ENCODING, *RULES),
    epilog=examples("risk luck 21 8 8 0", "risk luck examples/game-log.csv --plot luck.png"),
)
def luck(choices: Choices, words: tuple[str, ...]) -> Result:
    """How lucky a battle was, or a whole game.

    Give the attackers and defenders at the start, then those left before anyone moved in. FILE is
    a table of battles (CSV, TSV, .xlsx or .ods), or a whole game, as for "risk review".
    """
    words = unlisted(words)
    if names_a_file(choices, words):
        return riskodds.game_luck(words[0], rules=choices.rules(), encoding=choices.encoding)
    names = "Attackers", "Defenders", "Attackers left", "Defenders left"
    if len(words) != len(names):
        raise RiskError(
            f"Luck takes four numbers, not {len(words)}: the attackers and defenders at the "
            "start, then those left, as in: risk luck 21 8 8 0"
        )
    return riskodds.battle_luck(*map(parse_count, words, names), rules=choices.rules())
