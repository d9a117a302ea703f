"""A deciding moment, in sentences that a player would quote."""

from .._core.chances import one_in, percent
from .._core.names import listing, plural
from .._game.history import PastTurn
from .._review.verdict import DICE, Moment, chance_of
from .estimates import about
from .words import armies

_LONG_SHOT, _SELDOM = 1 / 3, 0.1
_MOST_NAMED = 3


def heading(moment: Moment) -> str:
    points = round(100 * moment.change)
    return f"Turn {moment.turn}, the {moment.cause}: {moment.player} {points:+} points"


def sentence(moment: Moment) -> str:
    """What happened, how likely that was, and what it did to the player's prospects."""
    turn, before, after, _ = moment._account
    player, better = moment.player, moment.preferred
    if moment.cause == DICE:
        return (
            f"{_dice(moment)} That left {player} winning {about(after)} of games, "
            f"where even dice would have left {about(_share(after - moment.change))}."
        )
    if better and better.estimate is not None:
        worth = about(_share(better.estimate + moment.change))
        other = f"Setting out to {better.goal}" if better.orders else "Staying put"
        return (
            f"{played(turn)} With even dice, that wins {worth} of games. "
            f"{other} would win {about(better.estimate)}."
        )
    return (
        f"{played(turn)} Even without luck, that was a rise from {about(before)} of games "
        f"to {about(_share(before + moment.change))}."
    )


def played(turn: PastTurn) -> str:
    """What a turn's attacks came to."""
    if not turn.battles:
        if not turn.is_finished:
            return f"{turn.player} has made no attack so far."
        return f"{turn.player} made no attack."
    names, last = turn.start.position.setup.names, turn.battles[-1].after.position
    fought = dict.fromkeys(battle.target for battle in turn.battles)
    taken = [names[at] for at in fought if last.owner_at[at] == turn.player]
    held = [names[at] for at in fought if last.owner_at[at] != turn.player]
    victims = [name for name in turn.start.position.players if name not in last.players]
    deeds = [
        f"took {_places(taken)}" * bool(taken),
        f"eliminated {listing(victims, 'and')}" * bool(victims),
        f"attacked {_places(held)} in vain" * bool(held),
    ]
    riskiest = min(turn.battles, key=chance_of)
    risk = ""
    if chance_of(riskiest) < _LONG_SHOT:
        risk = (
            f" The attack on {names[riskiest.target]} was {riskiest.attackers} against "
            f"{riskiest.defenders}, with a chance of {percent(chance_of(riskiest))}."
        )
    return f"{turn.player} {listing(filter(None, deeds), 'and')}.{risk}"


def _dice(moment: Moment) -> str:
    turn = moment._account.turn
    if battle := moment._upset:
        is_won, target = battle.is_won, turn.start.position.setup.names[battle.target]
        chance = chance_of(battle) if is_won else 1 - chance_of(battle)
        ending = "won" if is_won else "lost"
        return (
            f"{turn.player} attacked {target} with {battle.attackers} against {battle.defender}'s "
            f"{battle.defenders}, and {ending}, which happens {_often(chance)}."
        )
    kills, losses = sum(one.kills for one in turn.battles), sum(one.losses for one in turn.battles)
    defenders = listing(dict.fromkeys(one.defender for one in turn.battles), "and")
    return (
        f"In {plural(len(turn.battles), 'battle')} against {defenders}, {turn.player} killed "
        f"{armies(kills)} and lost {losses:,}. "
        f"Dice as {'good' if moment.change > 0 else 'bad'} come {_often(moment._rarity)}."
    )


def _often(chance: float) -> str:
    return (
        f"{percent(chance, 0)} of the time"
        if chance > _SELDOM
        else one_in(chance).replace(" in ", " time in ")
    )


def _places(names: list[str]) -> str:
    return listing(names, "and") if len(names) <= _MOST_NAMED else f"{len(names)} territories"


def _share(estimate: float) -> float:
    """Only a game that is over is shown as 100%."""
    return min(estimate, 0.999)
