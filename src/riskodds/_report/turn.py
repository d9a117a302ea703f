"""A turn in words that a player can follow at the table."""

from collections.abc import Iterator, Mapping

from .._advice.orders import Kill, Order
from .._advice.turn import Turn
from .._board.position import Position
from .._board.winning import winner_of
from .._core.chances import percent
from .._core.names import listing
from .._dice.rules import BALANCED, Rules, cups_of, is_balanced
from .._estimate.estimator import why_no_estimate
from .._game.reinforcements import Reinforcements
from . import threats
from .estimates import ASSUMES, about
from .moves import MoveTable, move_lines, move_table
from .need import wanted
from .style import Lines, Rows, Style, records
from .words import armies, empty_note, placing, unlisted_note, with_settings

_ALL_IN = ", and move everything in."
_LONG_MARCH = 4
_LONGEST_TABLE = 24
"""Past so many counts, a table for moving in covers only the likely ones."""


def text(turn: Turn, style: Style) -> Lines:
    yield from style.heading(sentence(turn))
    if not (turn.orders or turn.has_no_goal):
        return
    yield from style.caution(caution(turn))
    for line in filter(None, [cost(turn) * bool(turn.orders), prospects(turn)]):
        yield from style.wrap(line, "  ")
    yield ""
    yield from instructions(turn, style, "  ")
    for line in endings(turn):
        yield from style.wrap(line, "  ")
    yield ""
    for note in [*notes(turn), why_no_estimate(turn.position) or ASSUMES]:
        yield from style.note(note, "  ")


def instructions(turn: Turn, style: Style, indent: str) -> Lines:
    """What to trade and place, the numbered orders, and when to break off."""
    firsts = holding(turn), first_moves(turn.reinforcements, turn.move_in, turn.reinforce)
    if opening := " ".join(filter(None, firsts)):
        yield from style.wrap(opening, indent)
    kills = {kill.next_order: kill for kill in turn.kills}
    numbered = list(_in_runs(turn))
    width = max(len(label) for label, _, _, _ in numbered) if numbered else 0
    hanging = indent + " " * (width + 2)
    for label, start, line, table in numbered:
        if start in kills:
            yield from style.wrap(after_kill(kills[start]), indent)
        first, *rest = style.wrap(line, hanging)
        yield from [f"{indent}{label:>{width}}. {first.lstrip()}", *rest]
        yield from move_lines(table, style, hanging + "  ")
    if when_to_stop := breaking_off(turn):
        yield from style.wrap(when_to_stop, indent)


def rows(turn: Turn, _style: Style) -> Rows:
    return records(
        _records(turn),
        *("source", "target", "spare", "dice", "reinforce", "win", "move_in", "after_kill"),
        "stop_at",
    )


def _records(turn: Turn) -> Iterator[dict[str, object]]:
    """Each placing is on the first order from there. A trade's is marked with its kill."""
    kills, placed = {kill.next_order: kill for kill in turn.kills}, dict(turn.reinforce)
    victim = None
    for index, order in enumerate(turn.orders):
        if index in kills:
            victim, placed = kills[index].name, dict(kills[index].reinforce)
        yield order.to_dict() | {
            "move_in": " ".join(f"{left}>{moved}" for left, moved in order.move_in.items()),
            "reinforce": placed.pop(order.source, 0),
            "win": turn.win,
            "after_kill": victim,
        }


def sentence(turn: Turn) -> str:
    settings = with_settings(turn.position.rules)
    if turn.has_no_goal and not turn.orders:
        return f"{turn.reason}"
    if turn.has_no_goal:
        chance = percent(turn.win, 2)
        return (
            f"The best turn found for {turn.player}{settings}: {turn.goal}. Its chance is {chance}."
        )
    if not turn.orders:
        return f"{turn.reason} The chance for {turn.player} to {turn.goal} is {percent(turn.win)}."
    goal = turn.goal + settings + "," * bool(settings)
    chance = f"chance for {turn.player} to {goal} is {percent(turn.win, 2)}."
    if turn.wanted_chance is None:
        return f"The {chance}"
    return f"With {_new(turn.new_armies)}, the {chance}"


def cost(turn: Turn) -> str:
    found = []
    if turn.wanted_chance is not None and turn.new_armies:
        found.append(f"No turn was found that reaches {wanted(turn.wanted_chance)} with fewer.")
    if turn.mean_losses_if_won is not None:
        found.append(f"When it works, it costs {turn.mean_losses_if_won:.1f} armies on average.")
    return " ".join(found) or "It all but never works."


def prospects(turn: Turn) -> str:
    """The estimates, or nothing if there are none."""
    if turn.estimate is None:
        return ""
    lead = f"Then {turn.player} wins {about(turn.estimate)} of games"
    if not turn.orders:
        return f"{lead}."
    if turn.estimate_if_won is not None and turn.estimate_if_lost is not None:
        lead += (
            f": {about(turn.estimate_if_won)} if it works, {about(turn.estimate_if_lost)} if not"
        )
    return f"{lead}. Staying put gives {about(turn.estimate_if_passing)}."


def endings(turn: Turn) -> list[str]:
    """The fortifying move, and the threat that is left."""
    found, end = [], turn.typical_end
    if turn.ends_in_trade:
        found.append(
            "If it works, you must trade cards at once. Ask again for what to do with them."
        )
    elif end and (move := turn.fortify):
        left = end.armies(move.source)
        number = "all but one" if left == 1 else f"all but {left}"
        when = "If it works, fortify" if turn.orders else "Fortify"
        found.append(f"{when} {move.target} from {move.source}, with {number}.")
    elif end and not winner_of(end) and end.game.fortify != "none":
        found.append("No fortifying move was found to help.")
    if turn.threat:
        found.append(f"The worst threat that this leaves: {threats.sentence(turn.threat)}")
    return found


def steps(turn: Turn) -> list[tuple[str, MoveTable]]:
    """A sentence for each order, and a table if moving in takes one."""
    found, attacked = list[tuple[str, MoveTable]](), set[str]()
    by_hand = " by hand" * is_balanced(turn.position.rules)
    for index, order in enumerate(turn.orders):
        source, target, is_blitz = order.source, order.target, order.dice == BALANCED
        if order.spare:
            found.append((f"Soften {target} from {source}{by_hand}, but don't take it.", []))
            continue
        if target in attacked:
            how = " with a blitz" if is_blitz else by_hand
            line = f"If {target} still stands, finish it from {source}{how}"
        else:
            line = (
                f"Blitz {target} from {source}"
                if is_blitz
                else f"Attack {target} from {source}{by_hand}"
            )
        attacked.add(target)
        moving, table = _moving(order, turn.orders[index + 1 :], turn.position)
        found.append((line + moving, table))
    return found


def after_kill(kill: Kill) -> str:
    """What to do once a player should be out."""
    stop = f"If {kill.name} is still in, stop here."
    if not kill.trade:
        return f"{stop} Otherwise take their cards, and go on."
    return f"{stop} Otherwise trade cards for {kill.trade}, and {placing(kill.reinforce)}."


def notes(turn: Turn) -> list[str]:
    position, found = turn.position, []
    if len(turn.orders) > 1:
        stop = "it is time to break off" if breaking_off(turn) else "you have one army left"
        found.append(
            f"Attack until the territory falls or {stop}, then go on down the list. "
            "Skip an order that you cannot make, and stop when the goal is met."
        )
    if turn.kills:
        least = (
            "" if position.game.sets not in ("fixed", "risiko") else " Each trade is at least that."
        )
        found.append(f"As soon as a player is out, go straight to their line.{least}")
    if softened := [order.target for order in turn.orders if order.spare]:
        dice = {len(cups_of(_rules_at(position, name)).defend.faces) for name in softened}
        rule = f": when {max(dice)} or fewer defend, and you would throw at least as many dice"
        rule *= len(dice) == 1
        found.append(f"To soften, stop before any roll that could take the territory{rule}.")
    if turn.has_no_goal and turn.orders:
        found.append("The chance is exact for these orders. Ask again once they are done.")
    elif turn.win < 1:
        found.append("The chance is exact for these orders. A better turn may exist.")
    return found


def caution(turn: Turn) -> str:
    targets = dict.fromkeys(order.target for order in turn.orders)
    empty = empty_note([name for name in targets if name in turn.empty])
    return f"{unlisted_note(turn.position)} {empty}".strip()


def sources_of(supply: Reinforcements) -> str:
    """Where the new armies come from, if they are those that the player is sure of."""
    if supply.income is None:
        return ""
    traded = (
        f" and {_sets(supply.sets)} worth {supply.armies - supply.income}" if supply.sets else ""
    )
    return f"an income of {supply.income}{traded}"


def first_moves(supply: Reinforcements, move_in: int | None, reinforce: Mapping[str, int]) -> str:
    """What comes before any attack: moving in, trading and placing."""
    moves = [] if move_in is None else [f"move {move_in} into the territory just taken"]
    if supply.sets and supply.income is None:
        moves.append(f"trade {_sets(supply.sets)}")
    if reinforce:
        moves.append(placing(reinforce))
    if not moves:
        return ""
    sources = sources_of(supply) if reinforce else ""
    return f"First {', then '.join(moves)}." + (f" That is {sources}." if sources else "")


def holding(turn: Turn) -> str:
    """A word on a set that could be traded, and is not."""
    has_set = (
        turn.reinforcements.position.set_value(turn.player)
        and turn.reinforcements.income is not None
    )
    return "Keep your set for now." if has_set else ""


def breaking_off(turn: Turn) -> str:
    wary = [order for order in turn.orders if order.stop_at > 1]
    if not wary:
        return ""
    is_all = all(order.stop_at > 1 or order.spare for order in turn.orders)
    attack = (
        "any attack"
        if is_all
        else f"an attack on {listing(dict.fromkeys(o.target for o in wary), 'or', 99)}"
    )
    return f"Break off {attack}, or skip it, once the stack is down to {wary[0].stop_at}."


def _in_runs(turn: Turn) -> Iterator[tuple[str, int, str, MoveTable]]:
    """The number, index, sentence and table of each order. A long plain march is told as one."""
    told, orders = steps(turn), turn.orders
    breaks, start = {kill.next_order for kill in turn.kills}, 0

    def is_plain(index: int) -> bool:
        return told[index][0].endswith(_ALL_IN) and not told[index][0].startswith("If ")

    while start < len(orders):
        stop = start + 1
        while is_plain(start) and stop < len(orders) and stop not in breaks and is_plain(stop):
            if (orders[stop].source, orders[stop].dice) != (
                orders[stop - 1].target,
                orders[start].dice,
            ):
                break
            stop += 1
        if stop - start < _LONG_MARCH:
            yield str(start + 1), start, *told[start]
            start += 1
            continue
        names = listing((order.target for order in orders[start:stop]), "and", stop - start)
        verb = "blitz" if orders[start].dice == BALANCED else "take"
        by_hand = " by hand" if is_balanced(turn.position.rules) and verb == "take" else ""
        line = (
            f"From {orders[start].source}, {verb} {names}{by_hand}. Move everything in each time."
        )
        yield f"{start + 1}-{stop}", start, line, []
        start = stop


def _sets(number: int) -> str:
    return "a set" if number == 1 else f"{number} sets"


def _new(number: int) -> str:
    return armies(number).replace(" ", " new ") if number else "no new armies"


def _rules_at(position: Position, name: str) -> Rules:
    return position.setup.rules_at(position.setup.number(name))


def _moving(order: Order, later: tuple[Order, ...], position: Position) -> tuple[str, MoveTable]:
    """How many to move in, or nothing where neither a later order nor an estimate can say."""
    is_needed = {order.source, order.target}.intersection(other.source for other in later)
    if not is_needed and why_no_estimate(position):
        return ".", []
    table, dice = order.move_in, len(cups_of(_rules_at(position, order.target)).attack.faces)

    def is_rule(share: int, extra: int) -> bool:
        wished = {left: share * left + extra for left in table}
        return all(table[n] == min(max(wished[n], dice), n - 1) for n in table)

    most = max(table)
    if is_rule(1, -1):
        return _ALL_IN, []
    if is_rule(0, table[most]):
        if table[most] <= dice:
            return f", and move only {table[most]} in.", []
        return f", and move {table[most]} in, or all that you can.", []
    if is_rule(1, table[most] - most):
        return f", and move in all but {most - table[most]}.", []
    if all(table[n] == min(max(n // 2, dice), n - 1) for n in table):
        return ", and move half in, rounding down.", []
    lefts = table if len(table) <= _LONGEST_TABLE else order.likely_left
    return ", and move in by this table:", move_table(table, lefts)
