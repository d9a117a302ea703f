"""A game ends exactly when its way to win says, and its record replays."""

import json
import random
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from riskodds import (
    Game,
    Holding,
    IllegalMoveError,
    RiskError,
    RiskWarning,
    Rules,
    Scenario,
    battle,
    play,
    review,
)
from riskodds._board.winning import NOBODY, WAYS_TO_WIN, way_to_win
from riskodds._files.games.records import record_from, record_text
from riskodds.play import Attack, End, Place, deal, greedy, load_record, play_game
from tests.turns.reference import map_of

from .boards import CAPITALS, SAMPLES, SEVENTY, capital, line_of

PLAYERS = ("red", "blue", "green")


def slow_winner(position, win_by):
    """Return who has won, by counting the board afresh. A share is a whole percentage."""
    holdings = [position.holding(territory.name) for territory in position.map.territories]
    in_play = [holding for holding in holdings if not holding.blocked]
    # A territory just taken has no armies yet, so its holding shows no owner.
    owners = [
        owner for owner, held in zip(position.owner_at, holdings, strict=True) if held in in_play
    ]
    players = set(owners) - {None, "neutral"}
    for player in players:
        if players == {player}:
            return player
        if win_by == "capitals":
            pairs = zip(owners, in_play, strict=True)
            if {owner for owner, holding in pairs if holding.modifiers} == {player}:
                return player
        elif win_by != "world" and 100 * owners.count(player) >= int(win_by[:-1]) * len(in_play):
            return player
    return None


def random_start(rng, win_by):
    """Return a ring with short cuts, on which there is also neutral, empty and blocked land."""
    names = [f"T{number}" for number in range(12)]
    links = [*pairwise([*names, names[0]]), *(rng.sample(names, 2) for _ in range(6))]
    holdings = [Holding(player, rng.randint(1, 4)) for player in PLAYERS * 2]
    holdings += [
        Holding(player, 3, [rng.choice(["capital", "headquarters"])]) for player in PLAYERS
    ]
    holdings += [rng.choice([Holding("neutral", 2), capital("neutral")]), Holding()]
    holdings.append(
        rng.choice([Holding(blocked=True), Holding(modifiers=["capital"], blocked=True)])
    )
    rng.shuffle(holdings)
    game = Game(win_by=win_by, capital_income=rng.choice([0, 2]))
    scenario = Scenario(
        dict(zip(names, holdings, strict=True)), map=map_of(names, links), game=game
    )
    return scenario.state()


@pytest.mark.parametrize("win_by", [*(way.example for way in WAYS_TO_WIN), "51%", "100%"])
@settings(max_examples=min(settings().max_examples // 4 + 2, 250))
@given(seed=st.integers(0, 10**6))
def test_a_random_game_ends_exactly_when_it_should_and_replays(win_by, seed):
    rng = random.Random(seed)
    start = random_start(rng, win_by)
    players = {name: rng.choice([greedy, greedy, play.random]) for name in PLAYERS}
    record = play_game(start, players, seed=seed, turns=40)
    assert not record.forfeits
    states = list(record.states())
    winners = [slow_winner(state.position, win_by) for state in states]
    assert [state.winner for state in states] == winners
    assert not any(winners[:-1])
    assert record.winner == winners[-1]

    seats = {name: seat for seat, name in enumerate(PLAYERS)}
    boards = [[seats.get(owner, NOBODY) for owner in state.position.owner_at] for state in states]
    winning_seats = way_to_win(start.position).winning_seats(np.array(boards).T, len(PLAYERS))
    assert winning_seats.tolist() == [seats.get(winner, NOBODY) for winner in winners]

    read_back = record_from(json.loads(record_text(record)))
    assert list(read_back.states()) == states


@pytest.mark.parametrize("win_by", ["capitals", "70%"])
def test_a_dealt_game_is_won_with_opponents_left_and_is_reviewed(win_by):
    names = [f"T{number}" for number in range(12)]
    board = map_of(names, pairwise([*names, names[0]]))
    start = deal(3, seed=1, map=board, game=Game(win_by=win_by))
    record = play_game(start, dict.fromkeys(PLAYERS, greedy), seed=1)
    assert record.winner == slow_winner(record.end.position, win_by) is not None
    assert len(record.end.position.players) > 1
    reviewed = review(record, effort=0.02)
    assert (reviewed.winners, reviewed.luck_only) == ((record.winner,), False)
    assert dict(reviewed.estimates) == dict.fromkeys(PLAYERS, 0) | {record.winner: 1}
    rule = "every capital" if win_by == "capitals" else "70% of the map (9 territories)"
    assert f"Rules at the start: won by holding {rule}" in " ".join(str(reviewed).split())


@pytest.mark.parametrize(
    ("share", "territories", "blocked", "needed"),
    [
        ("70%", 42, 0, 30),
        ("70%", 42, 1, 29),
        ("70%", 42, 2, 28),
        ("70%", 10, 0, 7),
        ("55%", 100, 0, 55),  # As floats, 0.55 * 100 is a little over 55.
        ("66.67%", 12, 0, 9),
        ("66.66%", 12, 0, 8),
        ("100%", 12, 3, 9),
    ],
)
def test_a_share_is_of_the_land_that_is_not_blocked_rounded_up(share, territories, blocked, needed):
    def winner_with(held):
        others = [Holding("neutral", 1)] * (territories - blocked - held)
        if others:
            others[0] = Holding("foe", 1)
        land = [Holding("me", 1)] * held + others + [Holding(blocked=True)] * blocked
        return line_of(*land, win_by=share).state().winner

    assert (winner_with(needed - 1), winner_with(needed)) == (None, "me")


def test_a_win_comes_in_mid_turn_and_losing_a_capital_puts_nobody_out():
    state = line_of(capital("a", 9), capital("b"), capital("c"), Holding("b", 1)).state("a")
    state = state.after(Place("T0", 3)).after(Attack("T0", "T1"), (12, 0)).after(play.MoveIn(11))
    assert (state.winner, state.position.players) == (None, ("a", "c", "b"))
    assert state.position.holding("T1").modifiers == ("headquarters",)
    state = state.after(Attack("T1", "T2"), (11, 0))
    assert (state.winner, state.position.armies_at, state.legal_moves()) == ("a", (1, 1, 10, 1), [])
    with pytest.raises(IllegalMoveError, match="a has won, so the game is over"):
        state.after(End())


def test_the_default_is_capitals_only_with_two_of_them():
    assert line_of(capital("a"), capital("a"), Holding("b", 1)).state().winner == "a"
    assert line_of(capital("a"), Holding("b", 1)).state().winner is None
    for_the_world = line_of(capital("a"), capital("a"), Holding("b", 1), win_by="world")
    assert for_the_world.state().winner is None
    with pytest.warns(RiskWarning, match="needs two or more of them, so this one is for the world"):
        assert line_of(capital("a"), Holding("b", 1), win_by="capitals").state().winner is None


def test_nobody_wins_by_capitals_while_land_is_not_listed():
    listed = {"Siam": capital("a"), "India": capital("a"), "China": Holding("b", 1)}
    assert Scenario(listed).state().winner is None


@pytest.mark.parametrize(
    ("game", "income"),
    [
        ({}, 3),
        ({"capital_income": 1}, 3 + 2),
        ({"edition": "global-domination"}, 3 + 4),
        ({"edition": "global-domination", "win_by": "world"}, 3 + 4),
        ({"edition": "global-domination", "capital_income": 0}, 3),
        ({"edition": "risiko", "capital_income": 1}, 0 + 2),
    ],
)
def test_capitals_pay_on_top_of_the_least_income(game, income):
    scenario = line_of(capital("a"), Holding("a", 1, ["capital"]), capital("b"), **game)
    assert scenario.position.income("a") == scenario.state("a").to_place == income


def test_headquarters_change_no_dice():
    assert battle(9, 6, rules=Rules(modifiers=["headquarters"])).win == battle(9, 6).win


@pytest.mark.parametrize("players", [2, 3, 6])
def test_a_deal_for_capitals_gives_each_player_one_with_three_more_armies(players):
    plain = deal(players, seed=3).position
    position = deal(players, seed=3, game=Game(win_by="capitals")).position
    capitals = [name for name in position.setup.names if position.holding(name).modifiers]
    assert sorted(map(position.owner, capitals)) == sorted(position.players)
    added = {name: position.armies(name) - plain.armies(name) for name in position.setup.names}
    assert {name: armies for name, armies in added.items() if armies} == dict.fromkeys(capitals, 3)


def test_the_deal_for_two_gives_the_neutral_an_equal_share():
    state = deal(2, seed=3, neutral=True)
    assert state.order == ("red", "blue")
    for owner in (*state.order, "neutral"):
        land = state.position.territories(owner)
        assert (len(land), sum(map(state.position.armies, land))) == (14, 40)


def test_deals_that_make_no_game_are_refused():
    with pytest.raises(RiskError, match="for two players, not 3"):
        deal(3, neutral=True)
    with pytest.raises(RiskError, match="With 50% to win, the deal alone"):
        deal(2, game=Game(win_by="50%"))


@pytest.mark.parametrize("scenario", [CAPITALS, SEVENTY], ids=["capitals", "70%"])
def test_greedy_takes_a_win_that_it_sees(scenario):
    players = dict.fromkeys(PLAYERS, greedy)
    games = [play_game(scenario.state("blue"), players, seed=seed, turns=1) for seed in range(20)]
    assert [game.winner for game in games].count("blue") >= 18


@pytest.mark.parametrize(
    ("edition", "steps", "winner", "armies"),
    [
        ("classic", 104, "red", (1, 1, 1, 1, 4, 1, 1, 1, 1)),
        ("global-domination", 80, "green", (1, 1, 1, 1, 1, 1, 4, 1, 1)),
    ],
)
def test_an_older_record_with_capitals_plays_on_for_the_world(edition, steps, winner, armies):
    """Version 0.3 saved these, and in each someone held every capital well before the end."""
    record = load_record(SAMPLES / f"record-1-capitals-{edition}.json")
    assert any(slow_winner(state.position, "capitals") for state in list(record.states())[:-5])
    for game in record, record_from(json.loads(record_text(record))):
        assert (len(game.steps), game.winner, game.end.position.armies_at) == (
            steps,
            winner,
            armies,
        )


def test_an_older_record_may_finish_a_turn_after_the_last_opponent_has_gone():
    """Version 0.3 saved this game, in which Bo's land turns neutral during Ann's turn."""
    record = load_record(SAMPLES / "record-1-left-alone.json")
    *_, before_the_end, end = record.states()
    assert (before_the_end.position.players, record.steps[-1].move) == (("Ann",), End())
    assert end.winner == "Ann"
