"""From the attack lists that scored best to the few that are fit to show: likely, short and plain.

A list that wins 91.23% with five orders is not shown if one of three orders wins 91.20%.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from .attack_lists import AttackList, Stage, without_idle_attacks, without_unreachable_attacks
from .dice_samples import MANY_SAMPLES, MOST_SAMPLES, sampled_attackers_left
from .goal_judge import GoalChanceJudge, PlanWithChance
from .turn_plans import HALF_SHARE, WHOLE_SHARE

AS_GOOD = 0.001
"""A tenth of a point. Plans whose chances are this close are as good as each other."""

FAINT_CHANCE = 0.03
"""Hardly anyone will play a plan that is less likely than this, so little work goes into it."""

_CONTENDERS, _SEMIFINALISTS, _FINALISTS = 40, 12, 2
_SHORT_LIST = 3
"""With no more attacks than this, the samples so far rank the leaders well enough."""
_MOST_SHORTER_LISTS, _MOST_SHORTER_LISTS_IF_FAINT = 8, 2
"""So many lists with a helper dropped are worked out exactly."""
_SAMPLED_TIE, _SAMPLING_NOISE = 2 / MANY_SAMPLES, 6 / MANY_SAMPLES
"""Sampled chances this close are taken for equal, and those this close may well be."""


def finalists(
    judge: GoalChanceJudge,
    ranked: Sequence[AttackList],
    choose: Callable[[Sequence[AttackList]], AttackList],
    wanted_chance: float,
) -> list[PlanWithChance]:
    """Return the shortest plans that are as good as the best of `ranked`, the likeliest first.

    This is the last step of the search for a goal, and one of these plans is shown. `ranked` are
    attack lists in the order that the samples gave. The leaders get an exact chance, and so does
    the list that `choose` picks from all that tie with them. No plan is shortened to below a
    `wanted_chance` that the user gave.
    """
    entrants = _entrants(judge, ranked, choose)
    with_chances = [found for entrant in entrants if (found := worked_out(judge, entrant))]
    if not with_chances:
        return []
    best, *others = sorted(with_chances, key=_likelihood, reverse=True)
    least = least_as_good(best.win, wanted_chance)
    as_good = [without_idle_helpers(judge, best, least)]
    as_good += (found for found in others if found.win >= least)
    most_orders = min(len(found.plan.orders) for found in as_good)
    if not judge.targets.any_one:
        most_orders += 1  # One more order may leave the stack better placed.
    return [found for found in as_good if len(found.plan.orders) <= most_orders]


def _entrants(
    judge: GoalChanceJudge,
    ranked: Sequence[AttackList],
    choose: Callable[[Sequence[AttackList]], AttackList],
) -> list[AttackList]:
    """Return the few of the `ranked` lists whose exact chances are worth working out.

    Exact chances are slow, so a long list with only a faint chance gets no rivals.
    """
    leading_chance = judge.sampled[ranked[0]].win
    is_long = len(ranked[0].attacks) > _SHORT_LIST
    if is_long and leading_chance < FAINT_CHANCE:
        return [ranked[0]]
    least_tied = leading_chance - _SAMPLED_TIE
    tied = [rival for rival in ranked[:_CONTENDERS] if judge.sampled[rival].win >= least_tied]
    leaders = ranked[:_SEMIFINALISTS]
    if is_long and len(leaders) > _FINALISTS:
        # The best on any one set of samples are partly just those that the set suits.
        leaders = _by_score(judge, leaders, MOST_SAMPLES)
    return list(dict.fromkeys([*leaders[:_FINALISTS], choose(tied)]))


def least_as_good(best: float, wanted_chance: float) -> float:
    """Return the least chance that counts as being as good as the `best`.

    A shorter or plainer plan is shown in place of the likeliest if it keeps this chance. It may
    give up a tenth of a point, but never certainty, the user's `wanted_chance`, or over half of a
    tiny chance.
    """
    if best == 1:
        return best
    return max(best - AS_GOOD, best / 2, min(wanted_chance, best))


def without_idle_helpers(
    judge: GoalChanceJudge, found: PlanWithChance, least: float
) -> PlanWithChance:
    """Return the plan without the helpers that it can lose and still have the `least` chance.

    A softening or a fallback that adds next to nothing is only more for a player to remember.
    """
    tries_left = _MOST_SHORTER_LISTS if found.win >= FAINT_CHANCE else _MOST_SHORTER_LISTS_IF_FAINT
    untried = _hopeful_shorter_lists(judge, found.attack_list)
    while untried and tries_left:
        tries_left -= 1
        shorter = judge.with_chance(untried.pop(0))
        if shorter and shorter.win >= least:
            found = shorter
            untried = _hopeful_shorter_lists(judge, found.attack_list) if tries_left else []
    return found


def with_plain_moves(judge: GoalChanceJudge, found: PlanWithChance, least: float) -> PlanWithChance:
    """Return the plan with simpler rules for moving in, wherever it keeps the `least` chance.

    At a fork, the number to move depends on the survivors, and needs a table. "Move 5 in" or "keep
    5 back" is easier to follow, and is often as good.
    """
    for index, order in enumerate(found.plan.orders):
        if not order.splits_the_stack:
            continue
        attackers_left = sampled_attackers_left(judge.battlefield, found.plan, index)
        if not attackers_left.size:
            continue
        # The split matters most where the plan is about to fail, so a likely plan fits bad luck.
        typical_left = int(np.quantile(attackers_left, min(0.5, 1.05 - found.win)))
        moved = order.wanted_move_in(typical_left)
        if order.share < HALF_SHARE:
            plain_plan = found.plan.with_move_in(index, 0, moved)
        else:
            plain_plan = found.plan.with_move_in(index, WHOLE_SHARE, moved - typical_left)
        plain = judge.with_chance(found.attack_list, plain_plan)
        if plain and plain.win >= least:
            found = plain
    return found


def _likelihood(found: PlanWithChance) -> tuple[bool, float, int]:
    """Return a key to sort by. Chances that differ only by rounding tie, and the shorter wins."""
    return found.win == 1, float(f"{found.win:.12g}"), -len(found.plan.orders)


def worked_out(judge: GoalChanceJudge, attack_list: AttackList) -> PlanWithChance | None:
    """Return the list with its exact chance, after dropping helpers until that is quick enough.

    Helpers multiply a plan's outcomes, and no chance may be shown unless it is exact. A try that
    fails is slow, so twice as many helpers are dropped after each.
    """
    helpers_to_drop = 1
    while not judge.can_work_out(attack_list):
        shorter = _without_least_useful(judge, attack_list, helpers_to_drop)
        if shorter == attack_list:
            return None
        attack_list = shorter
        helpers_to_drop *= 2
    return judge.with_chance(attack_list)


def _without_least_useful(
    judge: GoalChanceJudge, attack_list: AttackList, helpers: int
) -> AttackList:
    """Return the list without so many of the helpers that it needs least, or as many as it has."""
    for _ in range(helpers):
        shorter_lists = _shorter_lists(judge, attack_list)
        if not shorter_lists:
            break
        attack_list = shorter_lists[0]
    return attack_list


def _hopeful_shorter_lists(judge: GoalChanceJudge, attack_list: AttackList) -> list[AttackList]:
    """Return the lists with one helper fewer that the samples cannot tell from this one.

    Only these are worth an exact chance, when looking for a shorter plan that is as likely.
    """
    least = judge.sampled[attack_list].win - _SAMPLING_NOISE
    shorter_lists = _shorter_lists(judge, attack_list)
    return [shorter for shorter in shorter_lists if judge.sampled[shorter].win >= least]


def _shorter_lists(judge: GoalChanceJudge, attack_list: AttackList) -> list[AttackList]:
    """Return the list without each of its helpers in turn, the best first.

    A shorter plan is easier to follow, and its exact chance is quicker to work out.
    """
    distinct = list(dict.fromkeys(_without_each_helper(judge, attack_list)))
    return _by_score(judge, distinct, MANY_SAMPLES) if distinct else []


def _by_score(
    judge: GoalChanceJudge, attack_lists: Sequence[AttackList], samples: int
) -> list[AttackList]:
    """Return the lists with the best first, as judged on so many samples of the dice.

    Exact chances are slow, so this decides which lists get one.
    """
    scores = judge.scores(attack_lists, samples)
    return [attack_lists[index] for index in (-scores).argsort(kind="stable")]


def _without_each_helper(judge: GoalChanceJudge, attack_list: AttackList) -> Iterator[AttackList]:
    """Yield each list that lacks one attack, and all that served it, but still meets the goal.

    These are tried in the hope of a shorter plan that is as likely. Where the goal leaves a choice
    of targets, such as any one door of a continent, the list's targets shrink to those that it
    still takes.
    """
    for fewer in _without_each_attack(attack_list.stages):
        stages = without_unreachable_attacks(fewer, judge.battlefield.stacks)
        taken = AttackList(tuple(stages)).conquests
        doors_left = judge.targets.each_enough & taken  # Any one of these meets the goal alone.
        if doors_left:
            stages[-1] = stages[-1]._replace(targets=doors_left)
        elif judge.targets.from_pool and judge.targets.are_met_by(taken):
            stages[-1] = stages[-1]._replace(targets=taken)
        if all(stage.targets <= taken for stage in stages):
            yield attack_list._replace(stages=without_idle_attacks(stages))


def _without_each_attack(stages: Sequence[Stage]) -> Iterator[list[Stage]]:
    """Yield the stages with each one attack left out in turn.

    The search tries these on its best list, to find attacks that a player need not be given.
    """
    for number, stage in enumerate(stages):
        for index in range(len(stage.attacks)):
            shorter = stage._replace(attacks=stage.attacks[:index] + stage.attacks[index + 1 :])
            yield [*stages[:number], shorter, *stages[number + 1 :]]
