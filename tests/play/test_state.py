"""The referee's rules, over random games on several maps and in chosen moments."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from riskodds import (
    Game,
    Holding,
    IllegalMoveError,
    RiskError,
    Rules,
    Scenario,
    battle,
    load_map,
    play,
)
from riskodds._board.hands import KINDS, cards_in, hand_size
from riskodds._files.games.records import record_from, record_text
from riskodds._files.scenarios import scenario_data, scenario_from
from riskodds._scenario.scenario import scenario_of
from riskodds.play import Attack, End, Fortify, Hold, MoveIn, Place, Played, Trade, deal
from tests.conftest import ROOT, RUNS_ALL
from tests.turns.reference import map_of

INF, CAV, ART, WILD = KINDS
RING = map_of(list("abcdefgh"), zip("abcdefgha", "bcdefghae", strict=True))
MAPS = [load_map(), load_map(ROOT / "examples/archipelago.map"), RING]
DICE = [Rules(), Rules(dice="balanced-3.3"), Rules(modifiers=["defender-chooses"], attack_dice=2)]
GAMES = [
    Game(),
    Game(sets="fixed", trade_at=5, fortify="none"),
    Game(sets=[4, 6], fortify="adjacent"),
    Game(edition="risiko"),
]
deals = st.builds(
    deal,
    st.integers(2, 4),
    seed=st.integers(0, 10**6),
    map=st.sampled_from(MAPS),
    rules=st.sampled_from(DICE),
    game=st.sampled_from(GAMES),
)
some_games = settings(max_examples=20 if RUNS_ALL else 6)


def played(start, turns=40):
    players = dict(zip(start.order, [play.greedy, play.random] * 2, strict=False))
    return play.play_game(start, players, seed=0, turns=turns)


def armies_of(state):
    return sum(state.position.armies_at) + state.to_place


def cards_of(state):
    return sum(hand_size(hand) for _, hand in state.position.hands)


@some_games
@given(deals)
def test_armies_and_cards_are_conserved(start):
    record = played(start)
    states, whole_deck = list(record.states()), Counter(start.deck)
    assert (record.forfeits, whole_deck.total()) == ({}, len(start.position.owner_at) + 2)
    for before, (move, result), after in zip(states, record.steps, states[1:], strict=False):
        now, armies, cards = before.position, 0, 0
        match move:
            case Attack(source, target):
                armies = sum(result) - now.armies(source) - now.armies(target)
            case Trade():
                armies, cards = after.to_place - before.to_place, -3
                assert armies >= 4
            case End() | Fortify():
                armies, cards = after.position.income(after.player), result is not None
                assert bool(cards) <= before.turn.conquered
        assert armies_of(after) - armies_of(before) == armies
        assert cards_of(after) - cards_of(before) == cards
        held = Counter(card for _, hand in after.position.hands for card in cards_in(hand))
        assert held + Counter(after.deck) == whole_deck
        assert after.position.armies_at.count(0) == (after.phase == "move_in")


def candidates(state, rng):
    """Moves of every kind, about the territories that the legal ones use, and others."""
    names = [*state.position.setup.names, "Atlantis"]
    own = state.position.territories(state.player)
    for _ in range(12):
        one, other = rng.choice(rng.choice([own, names])), rng.choice(rng.choice([own, names]))
        armies = rng.choice([-1, 0, 1, 2, 3, state.to_place, state.to_place + 1, 100, 2.0, "2"])
        yield from (Place(one, armies), Attack(one, other), Fortify(one, other, armies))
        yield MoveIn(armies)
        yield Trade(tuple(sorted(rng.choices(KINDS, k=3), key=KINDS.index)))
    yield from (Trade(), Hold(), End(), None, "end")


@some_games
@given(deals, st.randoms(use_true_random=False, note_method_calls=False))
def test_every_listed_move_is_accepted_and_any_other_is_refused(start, seeds):
    rng, states = random.Random(seeds.random()), list(played(start, turns=25).states())
    rare = [state for state in states if state.phase in ("trade", "over")]
    for state in [*rng.sample(states, min(len(states), 8)), *rare[-3:]]:
        legal = state.legal_moves()
        assert len(set(legal)) == len(legal)
        assert bool(legal) == (state.winner is None)
        for move in rng.sample(legal, min(len(legal), 40)):
            assert state.play(move, rng) != state
        for move in candidates(state, rng):
            if move not in legal or isinstance(getattr(move, "armies", 0), float):
                with pytest.raises(IllegalMoveError):
                    state.play(move, rng)


@some_games
@given(deals)
def test_a_record_replays_to_the_same_end(start):
    record = played(start)
    again = record_from(json.loads(record_text(record)))
    assert (again, again.end, again.winner) == (record, record.end, record.winner)
    assert played(start) == record


@some_games
@given(deals)
def test_a_scenario_holds_the_whole_state(start):
    for state in list(played(start, turns=12).states())[::7]:
        data = json.loads(json.dumps(scenario_data(scenario_of(state))))
        assert scenario_from(data).state() == state


@pytest.mark.parametrize(("players", "each"), [(2, 40), (3, 35), (4, 30), (5, 25), (6, 20)])
def test_a_deal_is_even(players, each):
    now = deal(players, seed=1).position
    shares = [now.territories(player) for player in now.players]
    assert {sum(map(now.armies, own)) for own in shares} == {each}
    assert {len(own) for own in shares} <= {42 // players, -(-42 // players)}
    assert deal(players, seed=1) == deal(players, seed=1) != deal(players, seed=2)


def test_a_deal_on_another_map_has_as_many_armies_for_each_territory():
    assert sum(deal(2, map=RING).position.armies_at) == 2 * round(40 * 8 / 42)


@pytest.mark.parametrize(
    ("players", "message"),
    [(1, "at least 2"), (11, "limit of 10"), (9, "8 territories"), (["a", "A"], "of their own")],
)
def test_what_cannot_be_dealt(players, message):
    with pytest.raises(RiskError, match=message):
        deal(players, map=RING)


def at_the_kill(own, victim, **game):
    """Blue is about to take green's last territory."""
    held = dict.fromkeys("abcdefgh", Holding("red", 1))
    held |= {"a": Holding("blue", 9), "b": Holding("green", 1)}
    cards, turn = {"blue": own, "green": victim}, {"player": "blue", "phase": "attack"}
    game = Game(sets_traded=5, **game)
    return Scenario(held, map=RING, cards=cards, game=game, turn=turn).state()


@pytest.mark.parametrize(
    ("own", "victim", "game", "values"),
    [
        (2, 3, {}, []),
        (2, 3, {"trade_at": 5}, [15]),
        (2, 4, {}, [15]),
        (4, 4, {}, [15, 20]),
        (4, 5, {"trade_at": None}, []),
        ([INF, CAV], [ART, INF, INF, WILD], {"sets": "fixed"}, [10]),
    ],
)
def test_a_kill_forces_trades_down_to_four_cards(own, victim, game, values):
    state = at_the_kill(own, victim, **game).after(Attack("a", "b"), (8, 0))
    assert state.legal_moves() == [MoveIn(armies) for armies in range(3, 8)]
    state, paid = state.after(MoveIn(4)), []
    while state.phase == "trade":
        assert Hold() not in state.legal_moves()
        before, state = state.to_place, state.after(Trade())
        paid.append(state.to_place - before)
    assert (paid, state.phase) == (values, "place" if values else "attack")


def test_a_kill_keeps_what_was_known_of_the_cards():
    state = at_the_kill([INF, WILD], 4).after(Attack("a", "b"), (9, 0)).after(MoveIn(8))
    assert state.hand == (INF, WILD, *["unknown"] * 4)
    assert state.after(Trade([CAV] * 3)).hand == (INF, WILD, "unknown")
    assert state.seen_by("red").position.cards("blue") == 6


def test_five_cards_must_be_traded_and_three_may_be_held():
    held = {"a": Holding("blue", 1), "b": Holding("red", 1)}
    five, three = (
        Scenario(held, map=RING, cards={"blue": n}).state("blue") for n in (5, [CAV] * 3)
    )
    assert three.legal_moves() == [Trade(), Trade((CAV, CAV, CAV)), Hold()]
    assert three.after(Hold()).to_place == 3
    with pytest.raises(IllegalMoveError, match="must trade"):
        five.after(Hold())


def test_a_conquest_earns_one_card_and_the_next_player_is_paid():
    state = at_the_kill(0, 0)
    assert state.after(End()).position.cards("blue") == 0
    with pytest.raises(IllegalMoveError, match="earned no card"):
        state.after(End(), WILD)
    state = state.after(Attack("a", "b"), (9, 0)).after(MoveIn(3))
    after = state.after(Fortify("a", "b", 5), WILD)
    assert (after.position.cards("blue"), after.position.armies("b")) == ((WILD,), 8)
    assert (after.player, after.phase, after.to_place) == ("red", "place", 3)
    assert state.after(End()).position.cards("blue") == 1


@pytest.mark.parametrize(
    ("rolls", "result"), [(None, (5, 1)), (None, None), (1, (6, 1)), (3, (8, 1)), (0, (9, 0))]
)
def test_a_result_that_the_move_cannot_have(rolls, result):
    with pytest.raises(IllegalMoveError):
        at_the_kill(0, 0).after(Attack("a", "b", rolls), result)


@pytest.mark.parametrize("rules", DICE)
def test_attacks_end_as_often_as_the_exact_odds_say(rules):
    held = {"a": Holding("blue", 12), "b": Holding("red", 9)}
    state = Scenario(
        held, map=RING, rules=rules, turn={"player": "blue", "phase": "attack"}
    ).state()
    rng, tries = random.Random(0), 4000
    seen = Counter(state.sample(Attack("a", "b"), rng) for _ in range(tries))
    for end in battle(12, 9, rules=rules).outcomes:
        often = seen.pop((end.attackers_left, end.defenders_left), 0) / tries
        assert often == pytest.approx(end.chance, abs=4 * (end.chance / tries) ** 0.5 + 1e-3)
    assert not seen
    by_hand = {state.sample(Attack("a", "b", rolls=1), rng) for _ in range(200)}
    assert {(12, 7), (11, 8), (10, 9)} <= by_hand <= {(12, 7), (11, 8), (10, 9), (12, 8), (11, 9)}


def test_the_record_of_format_1_opens_whole():
    """This sample must open like this in every later version."""
    record = play.load_record(ROOT / "tests/play/samples/record-1.json")
    assert record.players == {"red": "greedy", "blue": "by hand"}
    assert record.steps[2] == Played(Attack("Siam", "Indonesia", rolls=1), (8, 1))
    assert [state.phase for state in record.states()][5:8] == ["attack", "place", "attack"]
    assert (record.end.position.cards("red"), record.end.position.armies("Siam")) == (("wild",), 2)


def test_a_record_is_checked_whole_and_saved_without_loss(tmp_path):
    record, file = played(deal(2, seed=1), turns=3), tmp_path / "game.json"
    assert play.save_record(record, file) is None
    cheat = replace(record, steps=(Played(Place("Peru", 100)), *record.steps))
    kept = play.save_record(cheat, file)
    assert play.load_record(kept) == record
    with pytest.raises(IllegalMoveError, match=r"game\.json: step 1: red has \d+ to place"):
        play.load_record(file)
    file.write_text('{"record": 2}')
    with pytest.raises(RiskError, match="Upgrade riskodds"):
        play.load_record(file)
