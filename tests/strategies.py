from hypothesis import assume, settings
from hypothesis import strategies as st

from riskodds import RiskError, Rules, Tactics
from riskodds._dice.modifiers import NAMED


def seeds(usual):
    """For cases made at random: so many, or fewer or more as the property tests have."""
    return range(max(1, usual * settings().max_examples // 60))


shifts = st.builds(
    "{}-{}{:+}".format,
    st.sampled_from(["attack", "defend"]),
    st.sampled_from(["high", "low", "all"]),
    st.sampled_from([1, -1, 2, -2, 5, -5]),
)
# A defender who chooses is slow to state plainly, and is tested on smaller battles of its own.
modifiers = st.lists(
    shifts | st.sampled_from(sorted(NAMED.keys() - {"defender-chooses"})), max_size=3
)
faces = st.none() | st.lists(st.integers(2, 6), min_size=1, max_size=4)
tactics = st.builds(
    Tactics,
    attack_while=st.sampled_from(
        ["2+", "2+", "3+", "4+", "9+", "dice-advantage", "equal-dice", "more", "at-least"]
    ),
    leave=st.sampled_from([1, 1, 2, 3, 6]),
)


@st.composite
def rules(draw, dice="fair"):
    chosen = {
        "modifiers": draw(modifiers),
        "attack_faces": draw(faces),
        "defend_faces": draw(faces),
    }
    try:
        return Rules(dice=dice, **chosen)
    except RiskError:
        return assume(False)
