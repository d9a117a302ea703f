import numpy as np
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from riskodds import Rules, Step, Tactics, armies_needed, campaign
from riskodds._combat.campaign import models_along
from riskodds._combat.required import chances_by_stack

steps = st.builds(Step, st.integers(0, 12), modifiers=st.sampled_from([(), (), ("capital",)]))
rules = st.builds(Rules, modifiers=st.sampled_from([(), ("bunker",), ("castle",), ("zombies",)]))
tactics = st.builds(
    Tactics,
    attack_while=st.sampled_from(["2+", "3+", "6+", "dice-advantage", "equal-dice"]),
    leave=st.integers(1, 3),
)


@given(st.lists(steps, min_size=1, max_size=5), rules, tactics, st.integers(1, 70))
def test_one_pass_agrees_with_campaigns(path, rules, tactics, attackers):
    models = models_along(path, rules, tactics)
    wins = chances_by_stack([(dice, s.defenders) for dice, s in zip(models, path, strict=True)])
    assume(wins is not None)
    least = int(np.flatnonzero(wins)[0])
    for stack in attackers, least - 1, least:
        whole = campaign(stack, path, rules=rules, tactics=tactics).win
        assert wins[stack] == approx(whole, rel=1e-8, abs=1e-38)
        assert (wins[stack] == 0) == (whole == 0)


def test_the_need_of_a_long_path_is_the_fewest():
    path = [40, 0, 3, "7:bunker"] * 8
    for need in armies_needed(path, chance=[1e-9, 0.5, 0.999999]).needs:
        assert need.win == approx(campaign(need.attackers, path).win, rel=1e-10)
        assert campaign(need.attackers - 1, path).win < need.wanted <= need.win
