"""A deciding moment, in sentences that a player would quote."""

from .._core.chances import one_in, percent
from .._core.names import listing, plural
from .._game.history import PastTurn
from .._review.verdict import DICE, Moment, chance_of
from .estimates import about
from .words import armies

_LONG_SHOT = 1 / 3
"""A turn's riskiest attack is mentioned if its chance was below this."""
_SELDOM = 0.1
"""A chance up to this is said as "1 time in 20", and not as a percentage."""
_MOST_NAMED = 3
_ALL_BUT_SURE = 0.999


def heading(moment: Moment) -> str:
    """Return a moment's title, such as "Turn 7, the dice: red -12 points"."""
    points = round(100 * moment.change)
    return f"Turn {moment.turn}, the {moment.cause}: {moment.player} {points:+} points"


def sentence(moment: Moment) -> str:
    """Return what happened, how likely that was, and what it did to the player's estimate."""
    account = moment.account
    if moment.cause == DICE:
        with_even_dice = _about_a_guess(account.after - moment.change)
        return (
            f"{_what_the_dice_did(moment)} That left {moment.player} winning "
            f"{about(account.after)} of games, where even dice would have left {with_even_dice}."
        )
    preferred = moment.preferred
    if preferred and preferred.estimate is not None:
        with_even_dice = _about_a_guess(preferred.estimate + moment.change)
        alternative = f"Setting out to {preferred.goal}" if preferred.orders else "Staying put"
        return (
            f"{played(account.turn)} With even dice, that wins {with_even_dice} of games. "
            f"{alternative} would win {about(preferred.estimate)}."
        )
    with_even_dice = _about_a_guess(account.before + moment.change)
    return (
        f"{played(account.turn)} Even without luck, that was a rise from "
        f"{about(account.before)} of games to {with_even_dice}."
    )


def played(turn: PastTurn) -> str:
    """Return what a turn's attacks came to, with a word on the riskiest if it was a long shot."""
    if not turn.battles:
        if not turn.is_finished:
            return f"{turn.player} has made no attack so far."
        return f"{turn.player} made no attack."
    summary = f"{turn.player} {listing(_deeds(turn), 'and')}."
    riskiest = min(turn.battles, key=chance_of)
    chance = chance_of(riskiest)
    if chance >= _LONG_SHOT:
        return summary
    target = turn.start.position.setup.names[riskiest.target]
    return (
        f"{summary} The attack on {target} was {riskiest.attackers} against "
        f"{riskiest.defenders}, with a chance of {percent(chance)}."
    )


def _deeds(turn: PastTurn) -> list[str]:
    """Return phrases for what the turn took, whom it eliminated, and where it failed."""
    start = turn.start.position
    end = turn.battles[-1].after.position
    names = start.setup.names
    targets = dict.fromkeys(battle.target for battle in turn.battles)
    taken = [names[target] for target in targets if end.owner_at[target] == turn.player]
    not_taken = [names[target] for target in targets if end.owner_at[target] != turn.player]
    victims = [player for player in start.players if player not in end.players]
    deeds = []
    if taken:
        deeds.append(f"took {_places(taken)}")
    if victims:
        deeds.append(f"eliminated {listing(victims, 'and')}")
    if not_taken:
        deeds.append(f"attacked {_places(not_taken)} in vain")
    return deeds


def _what_the_dice_did(moment: Moment) -> str:
    """Return the story of the turn's upset, or else its battles' totals, and how rare that is."""
    turn = moment.account.turn
    if battle := moment.upset:
        target = turn.start.position.setup.names[battle.target]
        if battle.is_won:
            ending, chance = "won", chance_of(battle)
        else:
            ending, chance = "lost", 1 - chance_of(battle)
        return (
            f"{turn.player} attacked {target} with {battle.attackers} against {battle.defender}'s "
            f"{battle.defenders}, and {ending}, which happens {_how_often(chance)}."
        )
    kills = sum(battle.kills for battle in turn.battles)
    losses = sum(battle.losses for battle in turn.battles)
    defenders = listing(dict.fromkeys(battle.defender for battle in turn.battles), "and")
    quality = "good" if moment.change > 0 else "bad"
    return (
        f"In {plural(len(turn.battles), 'battle')} against {defenders}, {turn.player} killed "
        f"{armies(kills)} and lost {losses:,}. Dice as {quality} come {_how_often(moment.rarity)}."
    )


def _how_often(chance: float) -> str:
    """Return a chance as "30% of the time", or as "1 time in 50" if it is small."""
    if chance > _SELDOM:
        return f"{percent(chance, 0)} of the time"
    return one_in(chance).replace(" in ", " time in ")


def _places(names: list[str]) -> str:
    """Return a few territories by name, or many by their number."""
    return listing(names, "and") if len(names) <= _MOST_NAMED else f"{len(names)} territories"


def _about_a_guess(estimate: float) -> str:
    """Return words for an estimate of what might have been. Only a game that is over is 100%."""
    return about(min(estimate, _ALL_BUT_SURE))
