"""One roll in words. Scripts and their users rely on the wording of these lines, so keep it."""

from .._core.result import fraction_text
from .._dice.odds import RollOdds, mean_roll_losses
from .style import Lines, Rows, Style, records
from .words import rules_note


def text(odds: RollOdds, style: Style) -> Lines:
    """Yield the outcomes of one roll, for each number of dice on the two sides."""
    if note := rules_note(odds.rules):
        yield from [*style.note(note), ""]
    for roll in odds.rolls:
        yield style.paint(
            f"{roll.attack_dice} attacker die vs. {roll.defend_dice} defender die:", "strong"
        )
        for outcome in reversed(roll.outcomes):
            exact = f" = {fraction_text(outcome.chance_exact)}" if outcome.chance_exact else ""
            yield (
                f"  Attacker loses {outcome.attacker_losses}, "
                f"defender loses {outcome.defender_losses}: "
                f"{outcome.count:{len(str(roll.throws))}} / {roll.throws} "
                f"= {outcome.chance:.3f}{exact}"
            )
        lost, killed = (f"{mean} = {float(mean):.3f}" for mean in mean_roll_losses(roll.outcomes))
        yield from [*style.note(f"Mean losses: attacker {lost}, defender {killed}", "  "), ""]
    yield from style.wrap(break_even(odds))


def rows(odds: RollOdds, _style: Style) -> Rows:
    """Return a row for each outcome of each pairing of dice."""
    return records(
        {key: roll[key] for key in ("attack_dice", "defend_dice", "throws")} | outcome
        for roll in odds.to_dict()["rolls"]
        for outcome in roll["outcomes"]
    )


def break_even(odds: RollOdds) -> str:
    """Return a sentence on the attackers lost for each defender, when both throw all dice."""
    lost, killed = mean_roll_losses(odds.rolls[0].outcomes)
    if not (lost and killed):
        unharmed = "defender" if lost else "attacker"
        return f"Large armies never break even: the {unharmed} loses nothing."
    ratio = lost / killed
    return f"Large armies break even at {ratio} = {float(ratio):.3f} attackers per defender."
