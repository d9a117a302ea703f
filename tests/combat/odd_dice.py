"""Dice with rolls that one side cannot sweep, where more armies need not be better."""

from hypothesis import strategies as st

from riskodds import Rules
from tests import strategies

SURE_WITH_ONE_DIE = Rules(modifiers=["attack-high+2", "attack-low+3", "attack-leader"])


def odd_rules():
    faces = st.lists(st.sampled_from([1, 2, 3, 6]), min_size=1, max_size=4)
    changes = strategies.shifts | st.sampled_from(["attack-leader", "defend-leader", "zombies"])
    return st.builds(
        Rules, modifiers=st.lists(changes, max_size=4), attack_faces=faces, defend_faces=faces
    )
