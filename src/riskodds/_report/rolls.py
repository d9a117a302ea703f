"""One roll in words. Scripts and their users rely on the wording of these lines, so keep it."""

from .._core.result import fraction_text
from .._dice.odds import RollOdds, mean_roll_losses
from .style import Lines, Rows, Style, records
from .words import rules_note


def text(odds: RollOdds, style: Style) -> Lines:
    """Yield the lines that `risk rolls` prints: the odds of a single roll of the dice.

    For each number of dice on the two sides, they give the chance of each result and the mean
    losses. The last line says how many attackers a defender costs in a large battle.
    """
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
    """Return the odds of one roll as a flat table, for CSV or a data frame.

    There is a row for each result of each pairing of dice, such as 3 against 2.
    """
    return records(
        {key: roll[key] for key in ("attack_dice", "defend_dice", "throws")} | outcome
        for roll in odds.to_dict()["rolls"]
        for outcome in roll["outcomes"]
    )


def break_even(odds: RollOdds) -> str:
    """Return a sentence on the attackers lost for each defender, when both throw all dice.

    It is a player's rule of thumb: in a large battle, that ratio gives about an even chance. It is
    shown with the odds of one roll, in the terminal, plot and page.
    """
    lost, killed = mean_roll_losses(odds.rolls[0].outcomes)
    if not (lost and killed):
        unharmed = "defender" if lost else "attacker"
        return f"Large armies never break even: the {unharmed} loses nothing."
    ratio = lost / killed
    return f"Large armies break even at {ratio} = {float(ratio):.3f} attackers per defender."
