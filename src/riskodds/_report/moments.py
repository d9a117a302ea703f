"""A deciding moment, in sentences that a player would quote. Their places are marked."""

from .._advice.analysis.gains import THE_GAME, joined
from .._advice.turn import Turn
from .._core.chances import one_in, percent
from .._core.names import listing, plural
from .._core.places import place, places
from .._game.history import PastBattle, PastTurn
from .._review.lapses import chance_of
from .._review.verdict import DICE, Moment
from .._review.why import gains_made
from .estimates import about
from .wording import said
from .words import armies, goal_words

_SELDOM = 0.1
"""A chance up to this is said as "1 time in 20", and not as a percentage."""
_MOST_NAMED = 3
_FAR_ABOVE = 0.1
_ALL_BUT_SURE = 0.999


def heading(moment: Moment) -> str:
    """Return a moment's title, such as "Turn 7, the dice: red -12 points"."""
    points = round(100 * moment.change)
    if not points:
        return f"Turn {moment.turn}, the {moment.cause}: {moment.player}, under a point"
    unit = "point" if abs(points) == 1 else "points"
    return f"Turn {moment.turn}, the {moment.cause}: {moment.player} {points:+} {unit}"


def sentence(moment: Moment) -> str:
    """Return what happened, how likely that was, and what it did to the player's estimate."""
    account = moment.account
    if moment.cause == DICE:
        with_even_dice = _about_a_guess(account.after - moment.change)
        if account.turn.end.winner == moment.player:
            result = f"That won {moment.player} the game"
            with_even_dice = f"them winning {with_even_dice} of games"
        else:
            result = f"That left {moment.player} winning {about(account.after)} of games"
        story = " ".join(said(_what_the_dice_did(moment), _kills_made(account.turn)))
        return f"{story} {result}, where even dice would have left {with_even_dice}."
    if moment.preferred:
        comparison = _comparison(moment, moment.preferred)
        unseen = _unseen_by_the_chart(account.before, moment.preferred)
        return " ".join(said(played(account.turn), comparison, moment.marked_why, unseen))
    with_even_dice = _about_a_guess(account.before + moment.change)
    return (
        f"{played(account.turn)} Even without luck, that was a rise from "
        f"{about(account.before)} of games to {with_even_dice}."
    )


def _comparison(moment: Moment, preferred: Turn) -> str:
    """Return what the better turn is, and what each of the two turns wins with even dice."""
    better = goal_words(preferred.planned_goal) if preferred.orders else "make no attack"
    estimate = preferred.estimate or 0
    played_wins, better_wins = _about_a_guess(estimate + moment.change), _about_a_guess(estimate)
    if played_wins == better_wins:
        return f"It was better to {better}."
    subject = "With even dice, the turn" if moment.account.turn.battles else "That turn"
    verdict = f"{subject} wins {played_wins} of games."
    # The figure is for all the orders, so it must not be put down to the first few. A win is not
    # named here, since the reasons that follow begin with it.
    goes_beyond_its_goal = len(preferred.orders) > (preferred.orders_for_goal or 0)
    if goes_beyond_its_goal or preferred.planned_goal.wins_by:
        return f"{verdict} A better turn wins {better_wins}."
    return f"{verdict} It was better to {better}, which wins {better_wins}."


def _unseen_by_the_chart(charted: float, preferred: Turn) -> str:
    """Return why the better turn is far above the chart's figure there, or "" if it is not."""
    if (preferred.estimate or 0) < charted + _FAR_ABOVE:
        return ""
    return f"The chart shows only {about(charted)} there, since it does not foresee that turn."


def _kills_made(turn: PastTurn) -> str:
    """Return a sentence on a turn's kills, which may be why its dice mattered, or "" if none."""
    kills = [gain.in_the_past for gain in gains_made(turn) if gain.verb == "eliminates"]
    return f"The turn {joined(kills)}." if kills else ""


def played(turn: PastTurn) -> str:
    """Return what a turn took and failed to take, and the kills and bonuses that came of it."""
    names = turn.start.position.setup.names
    in_order_of_attack = dict.fromkeys(
        [*(battle.target for battle in turn.battles), *turn.conquests]
    )
    taken = [names[target] for target in in_order_of_attack if target in turn.conquests]
    not_taken = [names[target] for target in in_order_of_attack if target not in turn.conquests]
    deeds = []
    if taken:
        deeds.append(f"took {_places(taken)}")
    if not_taken:
        deeds.append(f"attacked {_places(not_taken)} without taking {_them(not_taken)}")
    if not deeds and not turn.is_finished:
        return f"{turn.player} has made no attack so far."
    if not deeds:
        return f"{turn.player} made no attack."
    summary = f"{turn.player} {joined(deeds)}."
    gains = gains_made(turn)
    if not gains:
        return summary
    if gains == [THE_GAME]:
        return f"{summary} That won the game."
    return f"{summary} That {joined([gain.in_the_past for gain in gains])}."


def _them(names: list[str]) -> str:
    return "it" if len(names) == 1 else "them"


def _what_the_dice_did(moment: Moment) -> str:
    """Return the story of the turn's upset, or else its battles' totals, and how rare that is."""
    turn = moment.account.turn
    if moment.upset:
        return _story_of_upset(moment.upset, turn)
    kills = sum(battle.kills for battle in turn.battles)
    losses = sum(battle.losses for battle in turn.battles)
    defenders = listing(dict.fromkeys(battle.defender for battle in turn.battles), "and")
    quality = "good" if moment.change > 0 else "bad"
    return (
        f"In {plural(len(turn.battles), 'battle')} against {defenders}, {turn.player} killed "
        f"{armies(kills)} and lost {losses:,}. Dice as {quality} come {_how_often(moment.rarity)}."
    )


def _story_of_upset(battle: PastBattle, turn: PastTurn) -> str:
    """Return how a battle went against the odds, and whether a later one made up for a defeat."""
    target = place(turn.start.position.setup.names[battle.target])
    if battle.is_won:
        ending, chance = "won", chance_of(battle)
    else:
        ending, chance = "lost", 1 - chance_of(battle)
    story = (
        f"{turn.player} attacked {target} with {battle.attackers} against {battle.defender}'s "
        f"{battle.defenders}, and {ending}, which happens {_how_often(chance)}."
    )
    if not battle.is_won and battle.target in turn.conquests:
        return f"{story} Another attack took it later in the turn."
    return story


def _how_often(chance: float) -> str:
    """Return a chance as "30% of the time", or as "1 time in 50" if it is small."""
    if chance > _SELDOM:
        return f"{percent(chance, 0)} of the time"
    return one_in(chance).replace(" in ", " time in ")


def _places(names: list[str]) -> str:
    """Return a few territories by name, or many by their number."""
    return (
        listing(places(names), "and") if len(names) <= _MOST_NAMED else f"{len(names)} territories"
    )


def _about_a_guess(estimate: float) -> str:
    """Return words for an estimate of what might have been. Only a game that is over is 100%."""
    return about(min(estimate, _ALL_BUT_SURE))
