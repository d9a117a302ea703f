"""A turn's orders as numbered steps that a player can follow at the table.

Each order has one step, such as "Attack Peru from Brazil, and move everything in."
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from .._advice.orders import Kill, Order
from .._advice.turn import Turn
from .._board.position import Position
from .._core.names import listing
from .._core.places import place, places
from .._core.result import Record, context
from .._dice.rules import BALANCED, Rules, cups_of, is_balanced
from .._estimate.estimator import why_no_estimate
from .._search.turn_plans import WHOLE_SHARE
from .moves import MoveTable, move_lines, move_table
from .style import Lines, Style
from .words import placing

_LONG_MARCH = 4
"""A terminal tells so many plain conquests in a row in one sentence."""
_LONGEST_TABLE = 24
"""Past so many counts, a table for moving in covers only the likely ones."""
_NAMES_OF_SHARES = {"1/4": "a quarter", "1/2": "half", "3/4": "three quarters"}


@dataclass(frozen=True, kw_only=True)
class Step(Record):
    """One order in words."""

    text: str
    heading: str = ""
    """What stands over this step and the rest, if they go beyond the turn's goal."""
    table: MoveTable
    """How many to move in for each count of attackers left, where the rule takes arithmetic."""
    after_kill: str
    """What to do next, if this order should put a player out."""
    is_plain_conquest: bool = context()
    """Whether it is the first attack on its target, and moves everything in."""


class _MovingIn(NamedTuple):
    """The `words` that end an order's sentence, and the `table` that they may point to."""

    words: str
    table: MoveTable
    moves_all: bool = False


def steps_of(turn: Turn) -> tuple[Step, ...]:
    """Return an instruction for each of the turn's orders, for the terminal and the page to list.

    An example is "Attack Peru from Brazil, and move everything in." An order with `spare` only
    softens its target. A step also says what to do after a kill, and the first step beyond the
    turn's goal gets a heading.
    """
    kills_by_last_order = {kill.next_order - 1: kill for kill in turn.kills}
    attacked: set[str] = set()
    steps = []
    for index, order in enumerate(turn.orders):
        is_fallback = order.target in attacked
        attack = _attack_words(order, turn.position, is_fallback=is_fallback)
        if order.spare:
            moving_in = _MovingIn(", but don't take it.", [])
        else:
            moving_in = _moving_in(order, turn.orders[index + 1 :], turn.position)
            attacked.add(order.target)
        kill = kills_by_last_order.get(index)
        step = Step(
            text=attack + moving_in.words,
            heading="With what is left:" if index == turn.orders_for_goal else "",
            table=moving_in.table,
            after_kill=_after_kill(kill) if kill else "",
            is_plain_conquest=moving_in.moves_all and not is_fallback,
        )
        steps.append(step)
    return tuple(steps)


def breaking_off(turn: Turn) -> str:
    """Return an instruction like "Break off any attack, or skip it, once the stack is down to 3."

    It follows a turn's numbered orders, so that the player knows when to stop rolling. It names the
    targets if only some orders stop early, and is "" if every attack is fought to the end.
    """
    orders_that_stop = [order for order in turn.orders if order.stop_at > 1]
    if not orders_that_stop:
        return ""
    if all(order.stop_at > 1 or order.spare for order in turn.orders):
        attack = "any attack"
    else:
        targets = places(dict.fromkeys(order.target for order in orders_that_stop))
        attack = f"an attack on {listing(targets, 'or', most=len(targets))}"
    return (
        f"Break off {attack}, or skip it, once the stack is down to {orders_that_stop[0].stop_at}."
    )


def how_to_soften(turn: Turn) -> str:
    """Return the note that explains the word "Soften" in a turn's orders, or "" if none softens.

    It tells the player when to stop rolling so as not to take the territory by accident. It gives a
    number of defenders only if every such target defends with the same number of dice.
    """
    softened = [order.target for order in turn.orders if order.spare]
    if not softened:
        return ""
    advice = "To soften, stop before any roll that could take the territory"
    defending_dice = {
        len(cups_of(rules_at(turn.position, target)).defend.faces) for target in softened
    }
    if len(defending_dice) > 1:
        return f"{advice}."
    return (
        f"{advice}: when {max(defending_dice)} or fewer defend, "
        "and you would throw at least as many dice."
    )


def rules_at(position: Position, territory: str) -> Rules:
    """Return the rules of a battle for this territory."""
    return position.setup.rules_at(position.setup.number(territory))


def step_lines(turn: Turn, steps: Sequence[Step], style: Style, indent: str) -> Lines:
    """Yield a turn's orders as the numbered list that a player follows in the terminal.

    A long march is joined into one step. Under a step come its table for moving in, and what to do
    after a kill, if it has those.
    """
    numbered = list(_with_marches_joined(turn, steps))
    width = max((len(number) for number, _ in numbered), default=0)
    hanging = indent + " " * (width + len(". "))
    for number, step in numbered:
        if step.heading:
            yield indent + step.heading
        first_line, *other_lines = style.wrap(step.text, hanging)
        yield f"{indent}{number:>{width}}. {first_line.lstrip()}"
        yield from other_lines
        yield from move_lines(step.table, style, hanging + "  ")
        if step.after_kill:
            yield from style.wrap(step.after_kill, indent)


def _attack_words(order: Order, position: Position, *, is_fallback: bool) -> str:
    """Return the start of an order's instruction to the player, such as "Blitz Peru from Brazil".

    It says what to attack, from where and how. An order with `spare` only softens its target. The
    caller adds how many armies to move in.
    """
    source, target = place(order.source), place(order.target)
    is_blitz = order.dice == BALANCED
    if order.spare:
        return f"Soften {target} from {source}{_by_hand(position)}"
    if is_fallback:
        manner = " with a blitz" if is_blitz else _by_hand(position)
        return f"If {target} still stands, finish it from {source}{manner}"
    if is_blitz:
        return f"Blitz {target} from {source}"
    return f"Attack {target} from {source}{_by_hand(position)}"


def _by_hand(position: Position) -> str:
    """Return " by hand" in a game that also has a blitz. In any other, it goes without saying."""
    return " by hand" if is_balanced(position.rules) else ""


def _after_kill(kill: Kill) -> str:
    """Return the instruction that follows the attack which should eliminate a player.

    The later orders count on that kill, so it says to stop if the victim survives. Otherwise it
    says where to place the armies from any trade that the victim's cards force.
    """
    stop = f"If {kill.name} is still in, stop here."
    if not kill.trade:
        return f"{stop} Otherwise take their cards, and go on."
    return f"{stop} Otherwise trade cards for {kill.trade}, and {placing(kill.reinforce)}."


def _moving_in(order: Order, later_orders: Sequence[Order], position: Position) -> _MovingIn:
    """Return the end of an order's instruction, such as ", and move in all but 3."

    `order.move_in` has the number to move for each count of attackers left, which is too much to
    read during a game. So this finds the simplest rule that gives the same numbers. A rule that
    takes some arithmetic comes with a table. It says nothing where neither a later order nor an
    estimate has a use for the armies.
    """
    is_needed = any(later.source in (order.source, order.target) for later in later_orders)
    if not is_needed and why_no_estimate(position):
        return _MovingIn(".", [])
    table = order.move_in
    dice = len(cups_of(rules_at(position, order.target)).attack.faces)

    def follows(rule: Callable[[int], int]) -> bool:
        # Whatever a rule says, one army moves for each die, and one army stays home.
        return all(moved == min(max(rule(left), dice), left - 1) for left, moved in table.items())

    most_left = max(table)
    most_moved = table[most_left]
    kept_home = most_left - most_moved
    if follows(lambda left: left - 1):
        return _MovingIn(", and move everything in.", [], moves_all=True)
    if follows(lambda _left: most_moved):
        if most_moved <= dice:
            return _MovingIn(f", and move only {most_moved} in.", [])
        return _MovingIn(f", and move {most_moved} in, or all that you can.", [])
    if follows(lambda left: left - kept_home):
        return _MovingIn(f", and move in all but {kept_home}.", [])
    if follows(lambda left: left // 2):
        return _MovingIn(", and move half in, rounding down.", [])
    words = f", and move {_share_words(order)}, but at least one for each die."
    if len(table) <= _LONGEST_TABLE:
        return _MovingIn(words, move_table(table, table))
    likely_rows = move_table(table, order.likely_left)
    return _MovingIn(f"{words} The table has only the likely counts.", likely_rows)


def _share_words(order: Order) -> str:
    """Return the rule of an order that splits its stack, as in "3/8 in, rounding down, plus 2"."""
    share, extra = Fraction(order.planned.share, WHOLE_SHARE), order.planned.extra
    words = f"{_NAMES_OF_SHARES.get(str(share), share)} in, rounding down"
    if not extra:
        return words
    return f"{words}, {'plus' if extra > 0 else 'less'} {abs(extra)}"


def _with_marches_joined(turn: Turn, steps: Sequence[Step]) -> Iterator[tuple[str, Step]]:
    """Yield each step of a turn with its number, for the terminal's list of orders.

    A long march, in which one stack moves everything in each time, becomes one step with a number
    such as "2-6". That keeps the list short.
    """
    start = 0
    while start < len(steps):
        stop = _end_of_march(turn.orders, steps, start)
        if stop - start < _LONG_MARCH:
            yield str(start + 1), steps[start]
            start += 1
            continue
        march = Step(
            text=_march_sentence(turn.orders[start:stop], turn.position),
            heading=steps[start].heading,
            table=[],
            after_kill=steps[stop - 1].after_kill,
            is_plain_conquest=True,
        )
        yield f"{start + 1}-{stop}", march
        start = stop


def _end_of_march(orders: Sequence[Order], steps: Sequence[Step], start: int) -> int:
    """Return the index just past the march that begins with the order at `start`.

    In a march each order attacks from the last conquest, with the same dice, and moves everything
    in. A kill or a heading ends it. The terminal tells a long march in one sentence, to save lines.
    """
    for index in range(start + 1, len(orders)):
        previous = index - 1
        marches_on = (
            steps[previous].is_plain_conquest
            and steps[index].is_plain_conquest
            and not steps[previous].after_kill
            and not steps[index].heading
            and orders[index].source == orders[previous].target
            and orders[index].dice == orders[previous].dice
        )
        if not marches_on:
            return index
    return len(orders)


def _march_sentence(orders: Sequence[Order], position: Position) -> str:
    """Return one instruction for a whole march, which the terminal prints in place of many steps.

    An example is "From Peru, take Brazil, North Africa, Egypt and Middle East. Move everything in
    each time."
    """
    targets = listing(places(order.target for order in orders), "and", most=len(orders))
    if orders[0].dice == BALANCED:
        deed = f"blitz {targets}"
    else:
        deed = f"take {targets}{_by_hand(position)}"
    return f"From {place(orders[0].source)}, {deed}. Move everything in each time."
