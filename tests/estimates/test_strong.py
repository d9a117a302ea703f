import random
import subprocess
import sys

import numpy as np
import pytest

from riskodds import Game, Rules
from riskodds._estimate.network import shipped_weights
from riskodds._players.strong import Strong
from riskodds.play import deal, greedy, match, play_game, strong
from tests.conftest import ROOT
from training.maps import made_up_map

GAMES = [
    {"game": Game(sets_traded=8, trade_at=5)},
    {
        "game": Game(sets="risiko", trade_at=None, fortify="adjacent"),
        "rules": Rules(modifiers=["bunker"]),
    },
    {"game": Game(sets="none", fortify="none"), "rules": Rules(dice="balanced-3.3")},
    {"rules": Rules(modifiers=["defender-chooses"]), "map": made_up_map(random.Random(1))},
]


@pytest.mark.parametrize("terms", GAMES)
def test_it_makes_only_legal_moves_and_the_same_again(terms):
    start = deal(3, seed=1, **terms)
    players = {"red": strong, "blue": greedy, "green": strong}
    first, again = (play_game(start, players, seed=1, turns=15) for _ in range(2))
    assert (dict(first.forfeits), first.steps) == ({}, again.steps)


def test_it_can_be_asked_at_any_moment():
    record = play_game(deal(3, seed=2), dict.fromkeys(["red", "blue", "green"], greedy), seed=2)
    states = {(one.phase, one.turn.conquered): one for one in record.states() if not one.winner}
    assert len(states) >= 5
    player = Strong(0.02)
    for state in states.values():
        assert state.play(player(state.seen_by(state.player))) != state


def test_it_beats_greedy():
    """An equal player would win so many about one time in 2,600."""
    assert match(["strong", *["greedy"] * 3], games=8, cores=1).players[0].wins >= 7


def test_a_tiny_training_can_be_resumed_and_makes_weights_like_ours(tmp_path):
    def train(rounds):
        options = ["--rounds", rounds, "--games", 1, "--cores", 1, "--work", tmp_path]
        line = [sys.executable, "-m", "training", *options, "--out", tmp_path / "weights.npz"]
        subprocess.run(list(map(str, line)), cwd=ROOT, check=True, capture_output=True)
        with np.load(tmp_path / "weights.npz") as weights:
            return dict(weights)

    first, kept = train(1), next(tmp_path.rglob("round-0.npz"))
    written, second = kept.stat().st_mtime_ns, train(2)
    assert kept.stat().st_mtime_ns == written
    assert {k: v.shape for k, v in second.items()} == {
        k: v.shape for k, v in shipped_weights().layers.items()
    } | {"features": (len(shipped_weights().features),)}
    assert not np.array_equal(first["first"], second["first"])
    assert (ROOT / "src/riskodds/_estimate/weights.npz").stat().st_size < 200_000
