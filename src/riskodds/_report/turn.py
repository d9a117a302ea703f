"""A turn in words. `wording` says it all, for both the terminal and the page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .._advice.turn import Alternative, Turn
from .._board.goals import Goal
from .._board.position import Position
from .._board.winning import winner_of
from .._core.chances import percent
from .._core.names import listing
from .._core.places import place, places
from .._core.result import Record
from .._game.moves import Fortify
from . import threats
from .assumed import rules_line
from .estimates import NEAR_TIE_NOTE, about, estimate_note, is_visibly_above
from .need import wanted
from .new_armies import first_moves, new_armies
from .style import Lines, Rows, Style, records
from .turn_steps import Step, breaking_off, how_to_soften, step_lines, steps_of
from .wording import INDENT, Wording, paragraphs, quoted_from_library, said, small_print, top_lines
from .words import (
    GoalKeywords,
    capitalised,
    empty_note,
    goal_words,
    is_notably_likelier,
    keywords_of,
    unlisted_note,
    with_settings,
)

_COLUMNS = (
    *("source", "target", "spare", "dice", "reinforce"),
    *("win", "move_in", "after_kill", "stop_at"),
)


@dataclass(frozen=True, kw_only=True)
class AlternativeRow(Record):
    """Another turn in words."""

    label: str
    figures: str
    why: str
    goal: GoalKeywords
    """What to ask for, to get its orders. It is empty for a turn with no attack."""


@dataclass(frozen=True, kw_only=True)
class TurnWording(Wording):
    """A turn in words."""

    first_moves: str
    """What to move in, trade and place before any attack, if anything."""
    steps: tuple[Step, ...]
    """One for each order."""
    alternatives: tuple[AlternativeRow, ...]


def wording(turn: Turn) -> TurnWording:
    """Return every sentence of `risk turn`, for the terminal and the page to lay out.

    They tell the player what to do this turn, how likely it is to work, and what else they could
    do. Each helper here gives "" if it has nothing to say, and `said` drops those.
    """
    return TurnWording(
        headline=_headline(turn),
        caution=_caution(turn),
        summary=said(
            turn.marked_why,
            _cost_sentences(turn),
            _estimate_sentences(turn),
            _kept_land_sentences(turn),
        ),
        first_moves=_first_moves(turn),
        steps=steps_of(turn),
        closing=said(breaking_off(turn), _after_the_orders(turn), _threat_left(turn)),
        alternatives=tuple(_alternative_row(other) for other in turn.alternatives),
        notes=said(
            rules_line(turn.position),
            _how_to_follow(turn),
            _how_to_follow_kills(turn),
            how_to_soften(turn),
            _how_exact(turn),
            _chance_given_up(turn),
            _near_tie_note(turn),
            estimate_note(turn.position),
        ),
    )


def text(turn: Turn, style: Style) -> Lines:
    """Yield the lines that `risk turn` prints: the chance, the moves, and any alternatives."""
    words = wording(turn)
    if not turn.orders and not turn.is_advised:  # The headline says why, and that is all.
        yield from style.heading(words.headline)
        return
    yield from top_lines(words, style)
    yield from _move_lines(turn, words, style, INDENT)
    yield from paragraphs(words.closing, style)
    yield from _alternative_lines(words.alternatives, style)
    yield ""
    yield from small_print(words.notes, style)


def instructions(turn: Turn, style: Style, indent: str) -> Lines:
    """Yield only what to trade and place, the numbered orders, and when to break off.

    `risk review` prints these under a moment of a past game, to show how the turn that it prefers
    would have been played.
    """
    yield from _move_lines(turn, wording(turn), style, indent)
    if when_to_stop := breaking_off(turn):
        yield from style.wrap(when_to_stop, indent)


def rows(turn: Turn, _style: Style) -> Rows:
    return records(_order_records(turn), *_COLUMNS)


def _move_lines(turn: Turn, words: TurnWording, style: Style, indent: str) -> Lines:
    if words.first_moves:
        yield from style.wrap(words.first_moves, indent)
    yield from step_lines(turn, words.steps, style, indent)


def _alternative_row(other: Alternative) -> AlternativeRow:
    """Return the words for another turn that the player could choose in place of the advised one.

    They give its goal, its chance, its estimate and how it differs, for the list under the advice
    in the terminal and on the page. An empty `Goal()` stands for a turn with no attack.
    """
    is_attack = other.planned_goal != Goal()
    then_wins = f"then wins {about(other.estimate)}"
    return AlternativeRow(
        label=capitalised(goal_words(other.planned_goal)) if is_attack else "No attack",
        figures=f"{percent(other.win)}, and {then_wins}" if is_attack else then_wins,
        why=other.marked_why,
        goal=keywords_of(other.planned_goal),
    )


def _alternative_lines(alternatives: Sequence[AlternativeRow], style: Style) -> Lines:
    """Yield the list "Or else:" in `risk turn`, with a bullet for each other turn worth a look.

    It lets a player who dislikes the advised turn see what else there is, and at what odds.
    """
    if not alternatives:
        return
    yield ""
    yield f"{INDENT}Or else:"
    for row in alternatives:
        first_line, *other_lines = style.wrap(f"{row.label}: {row.figures}. {row.why}", 2 * INDENT)
        yield f"{INDENT}- {first_line.lstrip()}"
        yield from other_lines


def _order_records(turn: Turn) -> Iterator[dict[str, object]]:
    """Yield a row for each order of a turn, for CSV or a data frame.

    The rule for moving in is one cell, in which "5>3" means to move 3 if 5 attackers are left. New
    armies are shown on the first order from their territory. Each order after a kill names the
    victim, whose cards paid for the armies placed from there on.
    """
    kills_by_next_order = {kill.next_order: kill for kill in turn.kills}
    still_to_show = dict(turn.reinforce)
    victim = None
    for index, order in enumerate(turn.orders):
        if kill := kills_by_next_order.get(index):
            victim = kill.name
            still_to_show = dict(kill.reinforce)
        yield order.to_dict() | {
            "move_in": " ".join(f"{left}>{moved}" for left, moved in order.move_in.items()),
            "reinforce": still_to_show.pop(order.source, 0),
            "win": turn.win,
            "after_kill": victim,
        }


def _headline(turn: Turn) -> str:
    """Return the first sentence of `risk turn`, which gives the goal and its chance.

    A turn `is_advised` if the user named no goal, and the headline then presents the goal as
    advice. With `wanted_chance`, the user asked how many new armies reach that chance, so it gives
    their number. If a goal has no orders, it gives the reason.
    """
    goal = goal_words(turn.planned_goal)
    if not turn.orders:
        reason = quoted_from_library(str(turn.reason), turn.position)
        if turn.is_advised and winner_of(turn.position):
            return reason
        if turn.is_advised:
            return f"The advised turn for {turn.player}: no attack."
        return f"{reason} The chance for {turn.player} to {goal} is {percent(turn.win)}."
    settings = with_settings(turn.position.rules)
    chance = percent(turn.win, 2)
    if turn.is_advised:
        return f"The advised turn for {turn.player}{settings}: {goal}. Its chance is {chance}."
    if settings:
        goal += f"{settings},"
    claim = f"chance for {turn.player} to {goal} is {chance}."
    if turn.wanted_chance is None:
        return f"The {claim}"
    armies_needed = new_armies(turn.new_armies) if turn.new_armies else "no new armies"
    return f"With {armies_needed}, the {claim}"


def _caution(turn: Turn) -> str:
    """Return a warning that the turn's advice may rest on an incomplete position, or else "".

    It names unlisted territories, and targets with no defenders. It stands under the headline, so
    that the player checks what they entered before they trust the chance.
    """
    targets = dict.fromkeys(order.target for order in turn.orders)
    empty_targets = [target for target in targets if target in turn.empty]
    return " ".join(said(unlisted_note(turn.position), empty_note(empty_targets)))


def _cost_sentences(turn: Turn) -> str:
    """Return what a turn's attacks cost in armies, for the summary under its headline.

    That is the mean loss when the goal is met. If the user asked for the fewest new armies that
    reach a `wanted_chance`, it also says that no turn was found with fewer.
    """
    if not turn.orders:
        return ""
    sentences = []
    if turn.wanted_chance is not None and turn.new_armies:
        sentences.append(f"No turn was found that reaches {wanted(turn.wanted_chance)} with fewer.")
    if turn.mean_losses_if_won is not None:
        losses = turn.mean_losses_if_won
        sentences.append(f"When it works, it costs {losses:.1f} armies on average.")
    return " ".join(sentences) or "It all but never works."


def _estimate_sentences(turn: Turn) -> str:
    """Return how often the player wins the whole game after this turn, or "" with no estimate.

    It also gives that figure if the goal is met, if it is not, and with no attack. It goes under
    the turn's headline, so that the player can judge whether the attack is worth its risk.
    """
    if turn.estimate is None:
        return ""
    overall = f"Then {turn.player} wins {about(turn.estimate)} of games"
    if not turn.orders:
        return f"{overall}."
    if_won, if_lost = about(turn.estimate_if_won), about(turn.estimate_if_lost)
    if if_won and if_lost and if_won != if_lost:
        overall += f": {if_won} if it works, {if_lost} if not"
    return f"{overall}. No attack gives {about(turn.estimate_if_passing)}."


def _near_tie_note(turn: Turn) -> str:
    """Return a note on why the advised turn is not the one with the highest estimate, or "".

    Without it, a higher figure beside an alternative would make the advice look like a mistake. If
    the user asked to keep some land, another sentence explains the gap.
    """
    if not turn.is_advised or turn.kept_land or turn.estimate is None:
        return ""
    others = [turn.estimate_if_passing or 0, *(other.estimate for other in turn.alternatives)]
    if not is_visibly_above(max(others), turn.estimate):
        return ""
    if turn.planned_goal.wins_by:
        return "A likely win now is preferred to an estimate that is only a little higher."
    return NEAR_TIE_NOTE


def _kept_land_sentences(turn: Turn) -> str:
    """Return how safe the land that the user asked to `--keep` is after this turn, or else "".

    `turn.kept` is the chance that it survives the opponents' next attacks. A second sentence
    compares the estimate with that of the usual advice, so that the player sees the price.
    """
    if turn.kept is None:
        return ""
    land = listing(places(turn.kept_land), "and")
    if len(turn.kept_land) == 1:
        safety = f"{land} survives the worst attack found {percent(turn.kept, 0)} of the time."
    else:
        safety = f"Each of {land} survives the worst attack found, {percent(turn.kept, 0)} or more."
    usual = turn.estimate_if_not_kept or 0
    if not is_visibly_above(usual, turn.estimate or 0):
        return f"{safety} That costs nothing, by the estimate."
    return f"{safety} That has a cost: the usual advice wins {about(usual)} of games."


def _first_moves(turn: Turn) -> str:
    """Return the instruction before a turn's attacks: what to move in, trade and place.

    If the plan starts a turn with a set left untraded, it says to keep the set, since the player
    might otherwise trade it out of habit.
    """
    reinforcements = turn.reinforcements
    moves = first_moves(reinforcements, turn.move_in, turn.reinforce)
    has_set_left = reinforcements.position.set_value(turn.player)
    if has_set_left and reinforcements.income is not None:
        reason = ", since sets grow in value" if turn.position.game.sets == "progressive" else ""
        return f"Keep your set for now{reason}. {moves}".strip()
    return moves


def _after_the_orders(turn: Turn) -> str:
    """Return the instruction that follows a turn's attacks, which is usually to fortify, or "".

    The move is worked out for a typical ending. The real dice will leave other numbers, so it tells
    the player how many armies to leave behind, and not how many to move.
    """
    if turn.ends_in_trade:
        return "If it works, trade cards at once, and ask again for what to do with the armies."
    end = turn.typical_end
    if not end:
        return ""
    if turn.fortify:
        verb = "If it works, fortify" if turn.orders else "Fortify"
        moves = _fortifying_words([turn.fortify, *(turn.later_fortify or ())], end)
        return f"{verb} {'; then '.join(moves)}."
    if winner_of(end) or end.game.fortify == "none":
        return ""
    return "No fortifying move was found to help."


def _fortifying_words(moves: Sequence[Fortify], end: Position) -> list[str]:
    """Return each of the moves that lead to `end`, as in "Siam from India, with all but one".

    It undoes them from the last to the first, to see how many armies each one leaves behind.
    """
    armies = dict(zip(end.setup.names, end.armies_at, strict=True))
    words = []
    for move in reversed(moves):
        left = armies[move.source]
        number = "all but one" if left == 1 else f"all but {left}"
        words.append(f"{place(move.target)} from {place(move.source)}, with {number}")
        armies[move.source] += move.armies
        armies[move.target] -= move.armies
    return words[::-1]


def _threat_left(turn: Turn) -> str:
    if not turn.threat:
        return ""
    return f"The worst threat that this leaves: {threats.sentence(turn.threat)}"


def _how_to_follow(turn: Turn) -> str:
    """Return the note under a turn's orders that tells the player how to work down the list.

    It says when to leave one attack for the next, since the chance shown assumes that way of
    playing. It says to stop at the goal unless more orders follow it. One order needs no note.
    """
    if len(turn.orders) <= 1:
        return ""
    stop = "it is time to break off" if breaking_off(turn) else "you have one army left"
    has_more = turn.orders_for_goal < len(turn.orders)
    ending = "" if has_more else ", and stop when the goal is met"
    return (
        f"Attack until the territory falls or {stop}, then go on down the list. "
        f"Skip an order that you cannot make{ending}."
    )


def _how_to_follow_kills(turn: Turn) -> str:
    """Return the note on following a turn that eliminates a player and goes on, or else "".

    It tells the player to skip ahead to the printed line about that kill as soon as it is made.
    That line quotes the armies from trading the victim's cards, which may be only a minimum.
    """
    if not turn.kills:
        return ""
    advice = "As soon as a player is out, go straight to their line."
    if turn.position.game.sets in ("fixed", "risiko"):  # A set's worth depends on unseen cards.
        return f"{advice} Each trade is at least that."
    return advice


def _chance_given_up(turn: Turn) -> str:
    """Return a note that other orders would give the advised goal a higher chance, or else "".

    The advised turn is chosen for winning the game, and not just for its goal. `risk goals` shows
    the goal's best chance, so without this note the two answers would seem to disagree.
    """
    best_chance = turn.best_chance_of_goal
    if not is_notably_likelier(best_chance, turn.win):
        return ""
    return (
        f"Going all out for this goal would raise its chance to {percent(best_chance)}. "
        "Ask for the goal itself to see those orders."
    )


def _how_exact(turn: Turn) -> str:
    """Return the small print on what a turn's chance claims: it is exact for these orders.

    The search proves nothing about other orders, so the note admits that a better turn may exist.
    For an advised turn, it tells the player to ask again after the attacks.
    """
    if turn.is_advised and turn.orders:
        return "The chance is exact for these orders. Ask again once they are done."
    if turn.win < 1:
        return "The chance is exact for these orders. A better turn may exist."
    return ""
