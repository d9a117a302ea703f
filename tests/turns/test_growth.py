"""Positions at the limits get a bounded search, and still a true answer."""

from itertools import combinations

import pytest
from pytest import approx

from riskodds import Scenario, battle, best_plan, best_turn
from riskodds._advice.front import first_sources, front_of
from riskodds._advice.tables import table_work
from riskodds._advice.thinning import thinned

from .reference import map_of


@pytest.fixture(scope="module")
def dense():
    """150 territories that all border each other."""
    held = {f"T{n}": {"owner": "green", "armies": 3} for n in range(150)}
    held |= {f"T{n}": {"owner": "blue", "armies": n} for n in range(2, 12)}
    held |= {"T77": {"owner": "red", "armies": 9}}
    return Scenario(held, map=map_of(held, combinations(held, 2)))


@pytest.mark.parametrize("targets", [[77], range(12, 150)])
def test_a_dense_map_keeps_few_borders_and_a_way_to_every_target(dense, targets):
    front = thinned(front_of(dense.position, "blue", targets, 0))
    assert max(len(front.entries[at]) for at in front.enemies) <= 13
    assert first_sources(front.stacks, front.exits, front.enemies).keys() >= set(targets)


def test_a_dense_map_gets_a_good_answer_that_claims_no_proof(dense, hasty):
    plan = best_plan(dense, player="blue", eliminate="red")
    assert (plan.win, plan.proven) == (approx(battle(11, 9).win), False)
    assert best_turn(dense, player="blue", eliminate="red", reinforce=0).win > 0.95


def test_tables_count_as_work_only_where_they_do_not_all_fit():
    assert table_work(600, range(42)) == 0 < table_work(1000, range(42))
