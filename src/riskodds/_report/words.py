"""Phrases that several reports share."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypedDict, cast

from .._combat.tactics import ALL_OUT, NAMED_RULES, Tactics
from .._core.chances import one_in, percent
from .._core.names import listing, plural
from .._core.places import place, places
from .._dice.rules import Rules, is_balanced

if TYPE_CHECKING:
    from .._board.goals import Goal
    from .._board.position import Position
    from .._combat.assault import Assault
    from .._combat.battle import Battle
    from .._combat.campaign import SummaryRow

RANKS = ("Highest", "Second-highest", "Third-highest", "Fourth-highest", "Fifth-highest")
_MOST_NAMED = 4
_HAIR = 1e-9
_NOTABLE_DIFFERENCE = 0.002


class GoalKeywords(TypedDict, total=False):
    """The keywords of `best_turn` that ask for a goal."""

    continent: list[str]
    eliminate: list[str]
    take: list[str]
    break_continent: str
    card: bool
    hold_territories: int
    hold_continents: int


def keywords_of(goal: "Goal") -> GoalKeywords:
    return cast(GoalKeywords, goal.keywords())


def goal_words(goal: "Goal") -> str:
    """Return a goal as reports name it in a sentence, such as "take Peru".

    Each territory and continent has hidden marks around it, so that the page can translate it.
    """
    marked = replace(
        goal,
        continents=places(goal.continents),
        territories=places(goal.territories),
        broken=None if goal.broken is None else place(goal.broken),
    )
    return str(marked)


def options_for(goal: "Goal") -> str:
    """Return the options of `risk turn` that ask for a goal, such as "--take Peru".

    The reports on goals and threats print them as a hint, so that the user can paste them into a
    command and get the orders. They are quoted for a shell.
    """
    words = []
    for keyword, value in goal.keywords().items():
        option = "--" + keyword.removesuffix("_continent").replace("_", "-")
        for item in value if isinstance(value, list) else [value]:
            words += [option] if item is True else [option, str(item)]
    return shlex.join(words)


def capitalised(text: str) -> str:
    """Return `text` with a capital first letter. Unlike `str.capitalize`, it changes no other."""
    return text[:1].upper() + text[1:]


def armies(number: int) -> str:
    return plural(number, "army", "armies")


def territories(number: int) -> str:
    return plural(number, "territory", "territories")


def expected_losses(means: "Assault | Battle | SummaryRow") -> str:
    attacker, defender = means.mean_attacker_losses, means.mean_defender_losses
    return f"Expected losses: attacker {attacker:,.2f}, defender {defender:,.2f}"


def spread_of_losses(odds: "Battle | SummaryRow") -> str:
    attacker, defender = odds.std_attacker_losses, odds.std_defender_losses
    return f"Standard deviations of losses: attacker {attacker:,.2f}, defender {defender:,.2f}"


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def headline_chance(win: float, loss: float, places: int = 1) -> str:
    """Return the chance of winning for a headline, such as "75.0%" or "<0.1% (1 in 5,000)".

    Near 0% or 100% a percentage says too little, so "1 in N" is added. `loss` is the chance of the
    opposite, and `places` is the number of decimals.
    """
    text = percent(win, places)
    if text.startswith("<"):
        return f"{text} ({one_in(win)})"
    if text.startswith(">"):
        return f"{text} (fails {one_in(loss)})"
    return text


def percentile(value: float, places: int = 1) -> str:
    """Return a percentile as a bare number. It is never shown as exactly 0 or 100."""
    inside = min(max(value, _HAIR), 100 - _HAIR)
    return percent(inside / 100, places).removesuffix("%")


def settings(rules: Rules, tactics: Tactics = ALL_OUT) -> list[str]:
    """Return a phrase for each unusual rule or tactic, such as "Balanced Blitz".

    Headings and notes quote these, so that a reader knows what the odds assume. The list is empty
    for classic dice and an attack to the last army.
    """
    phrases = ["Balanced Blitz"] if is_balanced(rules) else []
    phrases += rules.modifiers
    for side, dice, faces in (
        ("attacking", rules.attack_dice, rules.attack_faces),
        ("defending", rules.defend_dice, rules.defend_faces),
    ):
        if faces:
            phrases.append(f"{side} dice {' '.join(f'd{sides}' for sides in faces[:dice])}")
        elif dice:
            phrases.append(plural(dice, f"{side} die", f"{side} dice"))
    if tactics.attack_while != ALL_OUT.attack_while:
        rule = NAMED_RULES.get(tactics.attack_while, f"{tactics.attack_while} armies stand")
        phrases.append(f"attacking only while {rule}")
    if tactics.leave != ALL_OUT.leave:
        phrases.append(f"a garrison of {tactics.leave:,}")
    if tactics.until:
        phrases.append(f"a stop at {down_to(tactics)}")
    return phrases


def down_to(tactics: Tactics) -> str:
    """Return the defenders at which an attack stops, such as "2 defenders or fewer".

    `tactics.until` is set by a user who wants only to wear a territory down. Reports use these
    words for that aim, as in "Chance of leaving 2 defenders or fewer".
    """
    if not tactics.until:
        return "0 defenders"
    return f"{plural(tactics.until, 'defender')} or fewer"


def rules_note(rules: Rules, tactics: Tactics = ALL_OUT) -> str:
    """Return the line "Rules: ...", or nothing if all is as usual."""
    unusual = settings(rules, tactics)
    return f"Rules: {', '.join(unusual)}." if unusual else ""


def is_notably_likelier(chance: float, other: float) -> bool:
    """Return whether a reader would see that one chance is above another, as they are printed."""
    return chance > other + _NOTABLE_DIFFERENCE


def placing(reinforce: Mapping[str, int]) -> str:
    """Return words such as "place 3 on Peru and 2 on Brazil"."""
    placings = [f"{number} on {place(territory)}" for territory, number in reinforce.items()]
    return f"place {listing(placings, 'and', most=len(placings))}"


def empty_note(empty: Sequence[str]) -> str:
    """Return a warning that a plan takes these territories with no fight, or "" for none.

    A territory with no armies may be one that the user forgot to fill in, which would make the
    plan's chance too high.
    """
    if not empty:
        return ""
    return f"{_these_are(empty)} empty, and taken with no fight."


def unlisted_note(position: "Position") -> str:
    """Return a warning that names the territories which a position leaves out, or "" for none.

    Advice counts no attack from or through them, so it may miss a threat or a route. The warning
    stands under the headline of a turn, goals, threats or a guard.
    """
    unlisted = [position.setup.names[territory] for territory in sorted(position.unlisted)]
    if not unlisted:
        return ""
    return f"{_these_are(unlisted)} not listed, so no attack is counted from or through there."


def _these_are(territory_names: Sequence[str]) -> str:
    """Return the start of a sentence, such as "Peru is" or "Peru and Brazil are"."""
    verb = "is" if len(territory_names) == 1 else "are"
    return f"{listing(places(territory_names), 'and', most=_MOST_NAMED)} {verb}"


def grouping_note(outcomes: int) -> str:
    return f"{outcomes:,} outcomes are grouped to fit; --all lists each one."


def with_settings(rules: Rules, tactics: Tactics = ALL_OUT, *, joint: str = ", with ") -> str:
    """Return words such as ", with Balanced Blitz" to end a heading, or "" if all is as usual.

    They name any unusual rules and tactics, so that a reader knows what the odds assume. `joint` is
    the words that come before the list.
    """
    unusual = settings(rules, tactics)
    if not unusual:
        return ""
    starts_with_stopping_rule = not settings(rules) and tactics.attack_while != ALL_OUT.attack_while
    if starts_with_stopping_rule:  # "Attacking only while..." needs no "with".
        joint = ", "
    return joint + ", ".join(unusual)
