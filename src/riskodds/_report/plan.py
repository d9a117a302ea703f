"""A plan in words."""

from .._advice.plans.plan import Attack, Plan
from .._core.chances import percent
from .._core.names import listing
from .._dice.rules import is_balanced
from .moves import move_lines, move_table
from .style import Lines, Rows, Style, records
from .words import empty_note, placing, with_settings


def text(plan: Plan, style: Style) -> Lines:
    yield from style.heading(sentence(plan))
    if plan.attacks:
        yield from style.note(proof(plan), "  ")
    if plan.is_improvable:
        also = ", and rolls by hand where that helps" * is_balanced(plan.rules)
        places = "places new armies, and " * (not plan.reinforce)
        yield from style.wrap(
            f'"risk turn" may do better: it {places}lets stacks work together{also}.', "  "
        )
    if not plan.attacks:
        return
    yield ""
    if plan.reinforce:
        yield from [*style.wrap(f"First {placing(plan.reinforce)}.", "  "), ""]
    table = [
        (
            number,
            attack.source,
            attack.target,
            attack.defenders,
            percent(attack.conquered),
            move_in(plan, attack) or "see below",
        )
        for number, attack in enumerate(plan.attacks, start=1)
    ]
    yield from style.table(
        [("", "From", "Attack", "Armies", "Conquered", "Move in"), *table], "><<>><"
    )
    for number, attack in enumerate(plan.attacks, start=1):
        if move_in(plan, attack) is None:
            yield from ["", f"  After attack {number}, from {attack.source} into {attack.target}:"]
            yield from move_lines(fork_table(attack), style, "    ")


def rows(plan: Plan, _style: Style) -> Rows:
    return records(
        (
            attack.to_dict()
            | {"move_in": " ".join(f"{left}>{moved}" for left, moved in attack.move_in.items())}
            | {"reinforce": plan.reinforce.get(attack.source, 0) * _is_first(plan, attack)}
            | {"win": plan.win, "proven": plan.proven}
            for attack in plan.attacks
        ),
        *("source", "target", "defenders", "conquered", "reinforce", "win", "proven", "move_in"),
    )


def sentence(plan: Plan) -> str:
    if plan.reason:
        return f"{plan.reason} The chance for {plan.player} to {plan.goal} is {percent(plan.win)}."
    placed = [f"{armies} more on {name}" for name, armies in plan.reinforce.items()]
    extra = with_settings(plan.rules) + (f", placing {listing(placed, 'and')}" if placed else "")
    goal = plan.goal + extra + "," * bool(extra)
    return f"The chance for {plan.player} to {goal} is {percent(plan.win, 2)}."


def proof(plan: Plan) -> str:
    """What the plan is best among, and what its chance takes for granted."""
    one_each = "with one attacker for each territory"
    if not plan.proven:
        claim = f"The best plan found {one_each}, but not proven best: there are too many."
    elif plan.crossed:
        claim = f"Proven best {one_each}, of the plans that cross the same territories."
    else:
        claim = f"Proven best {one_each}, of the plans that take just these."
    crossing = f"It crosses {listing(plan.crossed, 'and')} on the way." if plan.crossed else ""
    empty = empty_note([attack.target for attack in plan.attacks if not attack.defenders])
    check = "Is the position all entered?" if empty else ""
    return " ".join(filter(None, [claim, crossing, empty, check]))


def move_in(plan: Plan, attack: Attack) -> str | None:
    """The rule for moving in, or None at a fork, where it takes a table."""
    later = {other.source for other in plan.attacks[plan.attacks.index(attack) + 1 :]}
    if attack.source not in later:
        return "all" if attack.target in later else "any"
    return None if attack.target in later else f"only {max(attack.move_in.values(), default=1)}"


def fork_table(attack: Attack) -> list[tuple[str, str]]:
    """Attackers left and how many to move in, over the counts that cover 99% of conquests."""
    return move_table(attack.move_in, attack.likely_left)


def _is_first(plan: Plan, attack: Attack) -> bool:
    return attack is next(other for other in plan.attacks if other.source == attack.source)
