"""Commands that give odds."""

import re
from dataclasses import replace

import click

import riskodds

from .._core import limits
from .._core.counts import count, parse_count
from .._core.errors import RiskError, located, quoted
from .._core.names import clean
from .._core.result import Result
from .options import (
    ALL,
    DICE,
    EXACT,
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

ATTACKERS = click.argument("attackers", type=Count("Attackers"))
DEFENDERS = click.argument("defenders", type=Count("Defenders"))


@question(
    "battle",
    *(ATTACKERS, DEFENDERS, *RULES, *TACTICS, EXACT, ALL),
    epilog=examples(
        "risk 20 10", "risk 15 6 --while 3+ --leave 2", "risk 31 15 --with capital --balanced"
    ),
)
def battle(choices: Choices, attackers: int, defenders: int) -> Result:
    """One battle: who wins, at what cost, and each ending.

    Count all the armies on each territory, the one that stays home too.
    """
    return riskodds.battle(
        attackers, defenders, rules=choices.rules(), tactics=choices.tactics(), exact=choices.exact
    )


@question(
    "assault",
    click.argument("words", metavar="STACK+STACK... DEFENDERS", nargs=-1, required=True),
    *RULES,
    epilog=examples("risk 15+15 20", "risk assault 12+7+4 18 --with capital --balanced"),
)
def assault(choices: Choices, words: tuple[str, ...]) -> Result:
    """Several stacks against one territory, and which goes first.

    Each stack attacks to the end, against what the last one left. Count all the armies on each
    territory, the one that stays home too.
    """
    stacks, *rest = re.sub(r"\s*\+\s*", "+", " ".join(words)).split() or [""]
    if len(rest) != 1 or "+" in rest[0] or not all(stacks.split("+")):
        raise RiskError(
            "An assault takes the stacks joined by +, then the defenders of one territory, "
            "as in: risk 15+15 20"
        )
    return riskodds.assault(
        [parse_count(stack, "A stack") for stack in stacks.split("+")],
        Count("Defenders").convert(rest[0], None, None),
        rules=choices.rules(),
    )


@question(
    "rolls",
    *DICE,
    UNLISTED_BALANCED,
    EXACT,
    epilog=examples("risk -s", "risk -s --with ammo-shortage"),
)
def rolls(choices: Choices) -> Result:
    """One roll, for each pairing of dice."""
    return riskodds.roll_odds(rules=choices.rules(), exact=choices.exact)


@question(
    "dice",
    *DICE,
    UNLISTED_BALANCED,
    EXACT,
    epilog=examples("risk dice", "risk dice --with risiko"),
)
def dice(choices: Choices) -> Result:
    """Die against die: why the attacker is ahead."""
    return riskodds.die_odds(rules=choices.rules(), exact=choices.exact)


@question(
    "path",
    click.argument("words", metavar="ATTACKERS STEP... | FILE", nargs=-1, required=True, type=FILE),
    VIA,
    click.option(
        "--stage",
        multiple=True,
        help='Show the full table for this stage: a number, a name or "all".',
    ),
    *(*READING, *RULES, *TACTICS, EXACT, ALL),
    epilog=examples(
        "risk path 10 1 1 3 1 2 1 1",
        "risk path 12 Alberta=2 Ontario=3:bunker --stage Ontario",
        "risk path examples/north-america.json --while 3+",
        "risk path examples/position.csv --via Ukraine,Ural,Siberia",
    ),
)
def path(
    choices: Choices, words: tuple[str, ...], via: tuple[str, ...], stage: tuple[str, ...]
) -> Result:
    """A campaign: one stack attacking along a path.

    Each STEP is [NAME=]ARMIES[:MODIFIER,...]. FILE is a scenario, a position (CSV, TSV, .xlsx or
    .ods) or a link. With a FILE, --with adds to its rules and the other options override them.
    """
    words = unlisted(words)
    if names_a_file(choices, words, via):
        odds = choices.scenario(words[0], via).campaign(exact=choices.exact)
    else:
        label, _, number = words[0].rpartition("=")
        attackers = parse_count(number, "Attackers")
        if len(words) == 1:
            raise RiskError(
                f"The defenders are missing. Add each territory's, as in: risk path {attackers} 3 2"
            )
        odds = riskodds.campaign(
            attackers,
            words[1:],
            rules=choices.rules(),
            tactics=choices.tactics(),
            exact=choices.exact,
        )
        odds = replace(odds, source=clean(label, "A name") or None)
    with located("--stage"):
        choices.stages = tuple(dict.fromkeys(i for text in stage for i in _stages(odds, text)))
    return odds


@question(
    "table",
    click.option("--attackers", default="2-30", show_default=True, metavar="RANGE", help="Rows."),
    click.option(
        "--defenders", default="1-20", show_default=True, metavar="RANGE", help="Columns."
    ),
    click.option(
        "--show",
        type=click.Choice(["wins", "losses", "kills"]),
        default="wins",
        help="The chance of conquest, or the attacker's or the defender's mean losses.",
    ),
    *(*RULES, *TACTICS, ALL),
    epilog=examples(
        "risk table",
        "risk table --attackers 10-200:10 --defenders 5,10,50-100:25",
        "risk table --show losses --balanced",
        "risk table --plot crib.pdf",
    ),
)
def table(choices: Choices, attackers: str, defenders: str, show: str) -> Result:
    """A grid of win chances, or of losses.

    A RANGE is FIRST-LAST, FIRST-LAST:STEP, one number, or several of those with commas between.
    """
    counts = counts_in(attackers, "Attackers"), counts_in(defenders, "Defenders")
    return riskodds.win_table(*counts, show=show, rules=choices.rules(), tactics=choices.tactics())


def unlisted(words: tuple[str, ...]) -> tuple[str, ...]:
    """Return the arguments without the commas and brackets of a pasted list.

    1,000 keeps its own.
    """
    items: list[str] = []
    for word in words:
        if re.fullmatch(r"[\[(]?[\d,; ]*[\])]?,?", word) and word.strip():
            for part in re.split(r"[,;] +|;", word.strip("[]()").strip(",; ")):
                # With a single comma, it may be a decimal one.
                listed = re.fullmatch(r"\d+(,(0|[1-9]\d?)){2,}", part)
                if listed:
                    items += part.split(",")
                elif part:
                    items.append(part)
        else:
            items.append(word.rstrip(",;") if len(words) > 1 else word)
    return tuple(items) or words


def names_a_file(choices: Choices, words: tuple[str, ...], via: tuple[str, ...] = ()) -> bool:
    """Return whether the arguments are one file or link, and not numbers."""
    numbers = len(words) > 1 or re.fullmatch(r"([^#]*=)?[\u2212+\d.,_]+(:.*)?", words[0])
    if numbers and (via or choices.map_file):
        raise RiskError(
            "--via and --map go with one scenario or position file, and nothing else. "
            'Put quotes around names with spaces, as in --via "Siam,New Guinea".'
        )
    return not numbers


def _stages(odds: "riskodds.Campaign", text: str) -> list[int]:
    from .._board.map import find_place

    names = [stage.name for stage in odds.stages]
    if text.isdecimal() and 0 < int(text[:9]) <= len(names):
        return [int(text[:9]) - 1]
    if text.isdecimal() and text not in names:
        raise RiskError(f"There is no stage {text[:9]}: this path has {len(names)}.")
    name = None if text == "all" else find_place(text, dict.fromkeys(names), "stage")
    return [index for index, other in enumerate(names) if name in (None, other)]


def counts_in(text: str, what: str) -> list[int]:
    counts: list[int] = []
    # A comma before exactly three digits, after a lone 1 or 2, is a thousands mark.
    for part in re.sub(r"(?<!\d)([12]),(\d{3})(?!\d)", r"\1\2", text).split(","):
        found = re.fullmatch(r" *(\d+)(?: *(?:-|\u2013|\.\.) *(\d+)(?::(\d+))?)? *", part)
        if not found:
            raise RiskError(
                f"{what} must be a range such as 2-30 or 10-100:10, not {quoted(text)}."
            )
        first, last, step = (
            count(parse_count(number, what), what, most=limits.TABLE, scope="a side in a table")
            for number in (found[1], found[2] or found[1], found[3] or "1")
        )
        if last < first or not step:
            raise RiskError(f"{what}: {quoted(part)} must run upwards, as in 2-30.")
        counts += range(first, last + 1, step)
    return counts
