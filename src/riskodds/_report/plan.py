"""A plan in words."""

from .._advice.plans.plan import Attack, Plan
from .._core.chances import percent
from .._core.names import listing
from .._dice.rules import is_balanced
from .moves import move_lines, move_table
from .style import Lines, Rows, Style, records
from .words import empty_note, placing, with_settings

_COLUMNS = ("source", "target", "defenders", "conquered", "reinforce", "win", "proven", "move_in")


def text(plan: Plan, style: Style) -> Lines:
    """Yield the lines that `risk plan` prints: the chance of the goal, and the attacks to make.

    They also say whether the plan is proven best, and whether `risk turn` might beat it.
    """
    yield from style.heading(sentence(plan))
    if plan.attacks:
        yield from style.note(proof(plan), "  ")
    if plan.is_improvable:
        yield from style.wrap(_why_turn_may_do_better(plan), "  ")
    if not plan.attacks:
        return
    yield ""
    if plan.reinforce:
        yield from [*style.wrap(f"First {placing(plan.reinforce)}.", "  "), ""]
    yield from _attack_lines(plan, style)


def _why_turn_may_do_better(plan: Plan) -> str:
    """Return a hint for the reader of `risk plan` that `risk turn` may find a better chance.

    A plan attacks each territory from only one stack, and places only the armies that it is given.
    The hint names the freedoms that `risk turn` has and this plan had not.
    """
    advantages = "lets stacks work together"
    if not plan.reinforce:
        advantages = f"places new armies, and {advantages}"
    if is_balanced(plan.rules):
        advantages += ", and rolls by hand where that helps"
    return f'"risk turn" may do better: it {advantages}.'


def _attack_lines(plan: Plan, style: Style) -> Lines:
    """Yield the numbered attacks of `risk plan`, for the player to follow in order.

    Each has its chance and how many armies to move in. At a fork that depends on the attackers
    left, so the fork gets a small table of its own underneath.
    """
    header = "", "From", "Attack", "Armies", "Conquered", "Move in"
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
    yield from style.table([header, *table], "><<>><")
    for number, attack in enumerate(plan.attacks, start=1):
        if move_in(plan, attack) is None:
            fork = f"After attack {number}, from {attack.source} into {attack.target}"
            is_cut = len(attack.likely_left) < len(attack.move_in)
            yield from ["", f"  {fork}{', for the likely counts' if is_cut else ''}:"]
            yield from move_lines(fork_table(attack), style, "    ")


def rows(plan: Plan, _style: Style) -> Rows:
    """Return a row for each attack of a plan, for CSV or a data frame.

    The rule for moving in is one cell, in which "5>3" means to move 3 if 5 attackers are left. New
    armies appear only on the first attack from their territory, so that none is counted twice.
    """
    attack_rows = []
    unspent = dict(plan.reinforce)
    for attack in plan.attacks:
        row = attack.to_dict()
        row["move_in"] = " ".join(f"{left}>{moved}" for left, moved in attack.move_in.items())
        row["reinforce"] = unspent.pop(attack.source, 0)
        row["win"] = plan.win
        row["proven"] = plan.proven
        attack_rows.append(row)
    return records(attack_rows, *_COLUMNS)


def sentence(plan: Plan) -> str:
    """Return the headline of `risk plan`, such as "The chance for red to take Asia is 41.20%."

    It names any new armies and unusual rules that the chance depends on. If there are no attacks to
    make, the reason comes first.
    """
    if plan.reason:
        return f"{plan.reason} The chance for {plan.player} to {plan.goal} is {percent(plan.win)}."
    conditions = with_settings(plan.rules)
    if plan.reinforce:
        placed = [f"{armies} more on {name}" for name, armies in plan.reinforce.items()]
        conditions += f", placing {listing(placed, 'and')}"
    if conditions:
        conditions += ","
    return f"The chance for {plan.player} to {plan.goal}{conditions} is {percent(plan.win, 2)}."


def proof(plan: Plan) -> str:
    """Return the note under the headline of `risk plan`, which says how far to trust the plan.

    It says whether the plan is proven best, and among which plans. It names any crossings, and any
    targets with no defenders, since those may mean that the user left part of the position out.
    """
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
    """Return the "Move in" cell for one attack of `risk plan`: "all", "any" or, say, "only 3".

    That depends on whether later attacks start from the conquest, from neither territory, or from
    the source. If they start from both, this is a fork, which needs a table, and it returns None.
    """
    later_attacks = plan.attacks[plan.attacks.index(attack) + 1 :]
    later_sources = {later.source for later in later_attacks}
    source_attacks_again = attack.source in later_sources
    target_attacks_on = attack.target in later_sources
    if source_attacks_again and target_attacks_on:
        return None
    if source_attacks_again:
        return f"only {max(attack.move_in.values(), default=1)}"
    return "all" if target_attacks_on else "any"


def fork_table(attack: Attack) -> list[tuple[str, str]]:
    """Return how many to move in for each count of attackers left, over 99% of conquests."""
    return move_table(attack.move_in, attack.likely_left)
