"""What a review calls a mistake, and each kind of reason against the facts that it states."""

import re
from dataclasses import replace
from random import Random

import pytest
from pytest import approx

from riskodds import Game, RiskError, best_turn, load_scenario, review, threats, win_chance
from riskodds._core.chances import percent
from riskodds._core.places import unmarked
from riskodds._game.history import turns_of
from riskodds._report import moments as wording
from riskodds._review import verdict
from riskodds._review.lapses import had_bad_dice
from riskodds._review.missing_borders import keeps_to_sure_borders
from riskodds._review.review import outline
from riskodds.play import Attack, End, Fortify, GameRecord, Hold, MoveIn, Place, Played, strong
from tests.estimates.test_reasons import board
from tests.review.test_review import BLUNDER, duel, record_of_one_turn

EFFORT = 0.2


def played(start, *moves):
    """A record of one turn. An attack comes with its result."""
    steps = (Played(*move) if isinstance(move, tuple) else Played(move) for move in moves)
    return GameRecord(start, tuple(steps))


def mistake_in(record, **options):
    (mistake,) = [
        moment for moment in review(record, effort=EFFORT, **options).moments if moment.preferred
    ]
    return mistake


def small_game(**changes):
    """The small board of the tests of reasons, with sets that are worth having."""
    game = Game(sets_traded=6)
    return replace(board(**changes), game=game, order=["me", "red", "green", "gray"]).state()


def test_the_preferred_turn_is_the_one_that_is_advised():
    mistake = mistake_in(BLUNDER)
    advised = best_turn(BLUNDER.start, player="blue", effort=EFFORT)
    assert mistake.preferred.to_dict() == advised.to_dict()
    assert mistake.to_dict()["why"] == mistake.why


def test_a_hopeless_attack_is_named_with_its_chance():
    chance = percent(win_chance(25, 60))
    sentence = f"The attack on Kamchatka was 25 against 60, with a chance of only {chance}."
    assert sentence in mistake_in(BLUNDER).why


def test_a_missed_kill_is_named_with_its_cards_and_its_chance():
    start = small_game(cards={"green": 4}, Camp=("red", 30), Field=("red", 20))
    mistake = mistake_in(played(start, Place("Door", start.to_place), End()))
    assert "eliminates green, for 4 cards" in mistake.why
    assert f"({percent(mistake.preferred.win)})" in mistake.why
    assert "green" not in mistake.preferred.typical_end.players


def test_a_missed_win_is_named():
    start = small_game(Door=("me", 90))
    mistake = mistake_in(played(start, Place("Door", start.to_place), End()))
    assert "the better turn wins the game" in mistake.why
    assert mistake.preferred.win > 0.9


def test_armies_placed_inland_are_named():
    start = small_game(Door=("me", 90))
    moves = Place("Hall", start.to_place), (Attack("Door", "Road"), (90, 0)), MoveIn(3), End()
    sentence = f"me placed {start.to_place} on Hall, which borders no enemy"
    assert sentence in mistake_in(played(start, *moves)).why


def test_a_skipped_card_is_named_though_it_costs_little():
    scenario = load_scenario("tests/estimates/samples/free-card.csv")
    start = replace(scenario, cards={}, game=Game(sets_traded=5)).state("blue")
    largest = max(start.position.territories("blue"), key=start.position.armies)
    mistake = mistake_in(played(start, Place(largest, start.to_place), End()))
    assert "earns a card" in mistake.why


def besieged(**changes):
    """The small game, with a stack outside the door."""
    stacks = {"Road": ("green", 14), "Reef": ("gray", 14), "Camp": ("red", 14), "Door": ("me", 24)}
    return small_game(cards={}, **stacks | changes)


def chances_to_break_home(state):
    rows = threats(state, player="me").threats
    return {row.opponent: row.win for row in rows if row.kind == "break"}


def test_an_emptied_door_is_named_with_the_threats_that_threats_gives():
    start = besieged(Door=("me", 30))
    placing = Place("Hall", start.to_place)
    record = played(start, placing, Fortify("Door", "Hall", 29))
    opponent, after, before = re.search(
        r"Fortifying left (\w+) a chance of (\S+) to break Home. .* the risk was (\S+)\.",
        mistake_in(record).why,
    ).groups()
    assert after == percent(chances_to_break_home(record.end)[opponent], 0)
    unfortified = played(start, placing, End()).end
    assert before == percent(max(chances_to_break_home(unfortified).values()), 0)


def test_bad_dice_are_no_excuse_for_emptying_a_door():
    start = besieged(Door=("me", 40))
    bad_roll = Attack("Door", "Road", rolls=2), (36, 14)
    record = played(start, Place("Hall", start.to_place), bad_roll, Fortify("Door", "Hall", 35))
    assert had_bad_dice(turns_of(record)[0])
    assert "Fortifying left" in mistake_in(record).why


def test_a_door_that_was_never_manned_is_named_with_the_threat_that_threats_gives():
    start = besieged(Door=("me", 1), Hall=("me", 24))
    record = played(start, Place("Hall", start.to_place), End())
    said = re.search(r"played left (\w+) a chance of (\S+) to break Home", mistake_in(record).why)
    assert percent(chances_to_break_home(record.end)[said[1]], 0) == said[2]


def test_a_turn_is_not_blamed_unless_a_fact_tells_against_it(monkeypatch):
    monkeypatch.setattr(verdict, "reasons_against", lambda *_: [])
    assert not any(moment.preferred for moment in review(BLUNDER, effort=EFFORT).moments)


def test_a_review_says_which_bot_had_each_seat():
    record = replace(BLUNDER, players={"blue": "bot.py:mine", "red": "greedy"})
    assert "In this game, bot.py:mine plays blue and greedy plays red." in outline(record).notes


def test_the_advised_turn_is_no_mistake():
    state = start = small_game()
    rng, steps = Random(0), []
    while state.player == "me" and not state.winner:
        move = strong(state)
        steps.append(Played(move, state.sample(move, rng)))
        state = state.after(*steps[-1])
    assert not any(moment.preferred for moment in review(GameRecord(start, tuple(steps))).moments)


def test_on_a_guessed_map_nothing_is_said_of_doors_or_continents():
    start = besieged()
    record = played(start, Place("Hall", start.to_place), Fortify("Door", "Hall", 23))
    assert "Home" not in str(review(replace(record, guessed_map=True), effort=EFFORT))


def test_on_a_guessed_map_a_better_turn_may_cross_only_borders_that_saw_a_battle():
    (turn,) = turns_of(BLUNDER)
    better = mistake_in(BLUNDER).preferred.consequences.candidate
    crossed = frozenset(frozenset(order[:2]) for order in better.plan.orders)
    assert keeps_to_sure_borders(replace(turn, borders_fought_over=crossed), better)
    assert not keeps_to_sure_borders(turn, better)
    guessed = replace(BLUNDER, guessed_map=True)
    assert not any(moment.preferred for moment in review(guessed, effort=EFFORT).moments)


def test_a_mistake_must_survive_the_borders_that_may_be_missing(monkeypatch):
    guessed = replace(BLUNDER, guessed_map=True)
    monkeypatch.setattr(verdict, "keeps_to_sure_borders", lambda *_: True)
    assert "Kamchatka" in mistake_in(guessed).why
    monkeypatch.setattr(verdict, "most_lead_lost", lambda *_: 1)
    assert not any(moment.preferred for moment in review(guessed, effort=EFFORT).moments)


def test_the_story_of_a_turn_says_what_its_conquests_came_to():
    start = duel(Alaska=9, Brazil=9, Greenland=9, Kamchatka=1, Iceland=1)
    battles = ("Alaska", "Kamchatka", (9, 0)), ("Greenland", "Iceland", (9, 0))
    (turn,) = turns_of(record_of_one_turn(start, "Peru", *battles))
    assert unmarked(wording.played(turn)) == (
        "blue took Kamchatka and Iceland. That denied red 12 armies a turn from Europe and Asia."
    )


def test_a_lost_battle_is_not_told_as_if_the_territory_was_never_taken():
    start = duel(**{"Greenland": 12, "Iceland": 1, "North Africa": 4, "Western Europe": 1})
    record = played(
        start,
        Place("Egypt", start.to_place),
        (Attack("North Africa", "Western Europe"), (1, 1)),
        (Attack("Egypt", "Southern Europe"), (18, 0)),
        MoveIn(17),
        (Attack("Southern Europe", "Western Europe"), (17, 0)),
        MoveIn(16),
        End(),
    )
    (account,) = outline(record).accounts
    moment = verdict.Moment(
        turn=1, player="blue", cause="dice", change=-0.05, account=account,
        upset=account.turn.battles[0],
    )  # fmt: skip
    assert "Another attack took it later in the turn." in wording.sentence(moment)


@pytest.fixture(scope="module")
def two_turns():
    """Blue blunders, and then red does nothing with a won board."""
    state = BLUNDER.end
    moves = [Hold()] if state.phase == "trade" else []
    moves += [Place("Siam", state.to_place), End()]
    return replace(BLUNDER, steps=(*BLUNDER.steps, *map(Played, moves)))


def test_one_player_or_one_turn_can_be_asked_for(two_turns):
    whole = review(two_turns, effort=EFFORT)
    for asked in ({"player": "BLUE"}, {"turn": 1}):
        part = review(two_turns, effort=EFFORT, **asked)
        assert [moment.change for moment in part.moments] == [
            moment.change for moment in whole.moments if moment.turn == 1
        ]
        assert part.moments
        assert part.players == whole.players
    with pytest.raises(RiskError, match="no player called"):
        review(two_turns, player="green")
    with pytest.raises(RiskError, match="past the limit of 2"):
        review(two_turns, turn=3)


def test_what_is_given_away_is_null_for_a_player_with_no_turn():
    blue, red = review(BLUNDER, effort=EFFORT).players
    assert blue.given_away == approx(-mistake_in(BLUNDER).change, abs=0.15)
    assert red.given_away is None
