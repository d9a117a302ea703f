"""Commands about a whole turn."""

from typing import Any

import click

import riskodds

from .._core.errors import RiskError
from .._core.result import Result
from .advice import EFFORT, GOALS, PLAYER, goal_keywords
from .options import ALL, FILE, GAME, READING, RULES, Choices, Count, examples, question

POSITION = [click.argument("file", type=FILE), PLAYER]
SETTING = [EFFORT, *GAME, *READING, *RULES]
REINFORCE = click.option(
    "--reinforce",
    type=Count("--reinforce"),
    help="New armies, in place of the income and sure sets. 0 if they are already placed.",
)


@question(
    "turn",
    *POSITION,
    *GOALS,
    click.option(
        "--break",
        "broken",
        multiple=True,
        metavar="CONTINENT",
        help="Goal: take any territory of a continent that an opponent holds. It stands alone.",
    ),
    click.option("--card", is_flag=True, help="Goal: take any one territory. It stands alone."),
    click.option(
        "--hold-territories", type=Count("--hold-territories"), help="Goal: hold any N territories."
    ),
    click.option(
        "--hold-continents", type=Count("--hold-continents"), help="Goal: hold any N continents."
    ),
    click.option(
        "--keep",
        multiple=True,
        metavar="NAME",
        help="With no goal: keep this continent or territory about as safe as a guard could.",
    ),
    REINFORCE,
    click.option("--chance", metavar="90%", help="Find the new armies needed for this chance."),
    *SETTING,
    epilog=examples(
        "risk turn examples/online-game.csv --player blue",
        'risk turn examples/online-game.csv --player blue --keep "South America"',
        "risk turn examples/online-game.csv --player blue --continent Africa",
        "risk turn examples/online-game.csv --player blue --eliminate green --chance 90%",
        'risk turn examples/online-game.csv --player blue --break "North America" --balanced',
    ),
)
def turn(
    choices: Choices,
    file: str,
    broken: tuple[str, ...],
    continent: tuple[str, ...],
    eliminate: tuple[str, ...],
    take: tuple[str, ...],
    keep: tuple[str, ...],
    **keywords: Any,
) -> Result:
    """What to do this turn: where to place, attack and fortify.

    FILE is a scenario, a position or a link. With no goal, it is the advised turn, with its reasons
    and its alternatives. Goals may be repeated and combined, but for --break and --card.
    """
    if len(broken) > 1:
        raise RiskError("--break stands alone. Name one continent.")
    scenario = choices.all_out(file)
    goal = goal_keywords(scenario, continent=continent, eliminate=eliminate, take=take)
    goal["break_continent"] = broken[0] if broken else None
    return riskodds.best_turn(scenario, keep=keep or None, **goal, **keywords)


@question(
    "standings",
    click.argument("file", type=FILE),
    click.option("--player", help="The player who moves next, and makes the advised turn."),
    *SETTING,
    epilog=examples(
        "risk standings examples/online-game.csv",
        "risk standings examples/online-game.csv --player blue --plot standings.png",
    ),
)
def standings(choices: Choices, file: str, **keywords: Any) -> Result:
    """Who is winning: an estimate of each player's share of wins.

    With --effort 0, or with nobody to move, it is the instant figure, which searches no turn.
    """
    return riskodds.standings(choices.all_out(file), **keywords)


@question(
    "goals",
    *POSITION,
    REINFORCE,
    *SETTING,
    ALL,
    epilog=examples(
        "risk goals examples/online-game.csv --player blue",
        "risk goals examples/position.csv --player blue --cards green=4 --sets-traded 3",
    ),
)
def goals(choices: Choices, file: str, **keywords: Any) -> Result:
    """Every win, kill, continent and card open this turn, with its chance."""
    return riskodds.turn_goals(choices.all_out(file), **keywords)


@question(
    "threats",
    *POSITION,
    *SETTING,
    ALL,
    epilog=examples(
        "risk threats examples/online-game.csv --player blue",
        "risk threats examples/online-game.csv --player blue --cards red=5 --plot threats.png",
    ),
)
def threats(choices: Choices, file: str, **keywords: Any) -> Result:
    """Who can win, eliminate you, or break your bonus, next turn."""
    return riskodds.threats(choices.all_out(file), **keywords)


@question(
    "guard",
    *POSITION,
    click.option("--continent", multiple=True, help="Guard this bonus, and not the player's life."),
    REINFORCE,
    *SETTING,
    epilog=examples(
        'risk guard examples/online-game.csv --player blue --continent "South America"',
        "risk guard examples/online-game.csv --player blue --fortify adjacent",
    ),
)
def guard(choices: Choices, file: str, continent: tuple[str, ...], **keywords: Any) -> Result:
    """Where to place and fortify, to protect a continent or your life, or to stop a win."""
    if len(continent) > 1:
        raise RiskError("A guard protects one continent. Ask about each in turn.")
    guarded = continent[0] if continent else None
    return riskodds.best_guard(choices.all_out(file), continent=guarded, **keywords)
