"""A game against the computer: its deal, its dice, its hidden cards and its coach."""

import json
from collections import Counter
from dataclasses import replace

import pytest
from pytest import approx

from riskodds import Game, Rules, Scenario, battle, load_map
from riskodds._api.page import computer as computer_route
from riskodds._api.page.dealer import Dealer
from riskodds._board.hands import hand_size
from riskodds._files.games.records import record_from
from riskodds._files.scenarios import scenario_data, scenario_from
from riskodds.play import Attack, End, greedy
from tests.api.test_page import answer, ask

EMPTY = {"format": 4, "territories": {}}
SET = ["infantry"] * 3
NO_SET = ["cavalry", "cavalry", "artillery", "artillery"]
END = {"move": "end"}


def small_board(armies, **keys):
    """A whole board, with all but these territories blocked. The players go in this order."""
    blocked = {land.name: {"blocked": True} for land in load_map().territories}
    held = {
        name: {"owner": owner, "armies": count}
        for owner, lands in armies.items()
        for name, count in lands.items()
    }
    keys = {"turn": {"player": next(iter(armies))}} | keys
    return Scenario(blocked | held, order=list(armies), **keys)


LAST_CHANCE = small_board(
    {"red": {"Brazil": 20, "Venezuela": 1}, "blue": {"Peru": 1}},
    cards={"blue": 5},
    game=Game(sets_traded=14),
)
"""Red is all but sure to win at once. If red does not, blue trades for 60 armies, and wins."""

BORDER = small_board(
    {"red": {"Brazil": 30, "Peru": 9}, "blue": {"North Africa": 25, "Argentina": 6}},
    turn={"player": "red", "phase": "attack"},
)


class Table:
    """A game as the page keeps it, played through the page's routes."""

    def __init__(self, scenario, seats, seed="one", **choices):
        dealt = answer("deal", scenario=scenario, seats=seats, seed=seed, **choices)
        self.seed, self.scenario, self.dealer = seed, dealt["scenario"], dealt["dealer"]
        self.record = {"record": 1, "start": self.scenario, "steps": []}

    @classmethod
    def at(cls, board, seats, seed="one"):
        return cls(scenario_data(board), seats, seed, keeps_board=True)

    @property
    def state(self):
        return scenario_from(self.scenario).state()

    def play(self, *moves):
        asked = self.scenario | {"question": {"ask": "goals", "player": self.state.player}}
        return self._keep(answer("play", scenario=asked, moves=moves, **self._dealing()))

    def computer(self):
        return self._keep(answer("computer", scenario=self.scenario, **self._dealing()))

    def pass_the_turn(self):
        state = self.state
        (first, *_) = state.position.territories(state.player)
        return self.play({"move": "place", "territory": first, "armies": state.to_place}, END)

    def _dealing(self):
        return {"dealer": self.dealer, "seed": self.seed}

    def _keep(self, found):
        self.scenario, self.dealer = found["scenario"], found["dealer"]
        self.record["steps"] += found["record"]["steps"]
        return found


def attack(source, target, **more):
    return {"move": "attack", "source": source, "target": target} | more


def test_a_game_of_all_four_computers_replays_and_shows_none_of_their_cards():
    seats = {
        "red": "person",
        "blue": "turtle",
        "green": "raider",
        "gray": "greedy",
        "pink": "strong",
    }
    table = Table(EMPTY, seats, edition="global-domination", sets="fixed")
    assert table.state.position.game == Game(edition="global-domination", sets="fixed")
    trades = 0
    for _ in range(25):
        if table.state.player == "red":
            table.pass_the_turn()
            continue
        board = dict(table.scenario["territories"])
        found = table.computer()
        for frame in found["frames"]:
            board |= frame["changes"]
        assert board == table.scenario["territories"]
        dealer = found.pop("dealer")
        trades += sum(step.get("move") == "trade" for step in found["record"]["steps"])
        shown = [step for step in found["record"].pop("steps") if step.get("move") != "trade"]
        for kind in "infantry", "cavalry", "artillery", "wild":  # A set is shown as it is traded.
            assert kind not in json.dumps([found, shown])
        assert table.scenario.get("cards", {}) == {
            name: len(hand) for name, hand in dealer["hands"].items()
        }
        assert set(table.scenario["turn"]) == {"player"}  # A phase would tell of a set.
    assert trades
    assert record_from(table.record).end == table.state


def test_a_computer_sees_its_own_cards_and_only_the_number_of_others(monkeypatch):
    seen = []
    monkeypatch.setattr(computer_route, "greedy", lambda state: seen.append(state) or greedy(state))
    board = replace(BORDER, cards={"red": NO_SET, "blue": SET}, turn={"player": "blue"})
    table = Table.at(board, {"red": "person", "blue": "greedy"})
    assert table.scenario["cards"] == {"red": NO_SET, "blue": 3}
    assert table.computer()["summary"].startswith("blue traded a set for 4 armies.")
    assert seen[0].hand == tuple(SET)
    assert {state.position.cards("red") for state in seen} == {4}


def test_a_kill_shows_the_cards_that_it_takes_and_the_record_follows():
    board = small_board(
        {"red": {"Brazil": 90}, "blue": {"Peru": 1}, "green": {"North Africa": 5}},
        cards={"red": ["wild", "wild"], "blue": NO_SET, "green": 2},
        turn={"player": "red", "phase": "attack"},
    )
    table = Table.at(board, {"red": "person", "blue": "greedy", "green": "greedy"})
    assert "blue is out, and hands over 4 cards" in table.play(attack("Brazil", "Peru"))["news"]
    assert table.scenario["cards"] == {"red": [*NO_SET, "wild", "wild"], "green": 2}
    table.play({"move": "move_in", "armies": 3})
    assert table.state.phase == "trade"
    assert record_from(table.record).end == table.state


def test_people_who_share_a_screen_see_only_the_cards_of_the_one_to_move():
    board = small_board(
        {"red": {"Brazil": 3}, "blue": {"Peru": 3}, "green": {"North Africa": 1}},
        cards={"red": NO_SET, "blue": ["wild"], "green": 2},
    )
    table = Table.at(board, {"red": "person", "blue": "person", "green": "turtle"})
    assert table.scenario["cards"] == {"red": NO_SET, "blue": 1, "green": 2}
    table.pass_the_turn()
    assert table.scenario["cards"] == {"red": 4, "blue": ["wild"], "green": 2}
    table.pass_the_turn()
    assert table.scenario["cards"] == {"red": 4, "blue": 1, "green": 2}
    table.computer()
    assert table.scenario["cards"]["red"] == NO_SET
    assert record_from(table.record).end == table.state


@pytest.mark.parametrize(("blue", "is_named"), [("greedy", True), ("person", False)])
def test_the_card_that_is_drawn_is_named_unless_the_screen_is_shared(blue, is_named):
    board = replace(BORDER, turn={"player": "red", "phase": "attack", "conquered": True})
    table = Table.at(board, {"red": "person", "blue": blue})
    news = table.play(END)["news"]
    (card,) = table.dealer["hands"]["red"]
    assert news == (f"red drew a card: {card}." if is_named else "red drew a card.")


@pytest.mark.parametrize("typed", [1, 6, ["wild", "unknown"]])
def test_the_dealer_follows_a_hand_that_is_edited(typed):
    dealer = Dealer(seats={"red": "person", "blue": "greedy"}, hands={"blue": SET})
    state = replace(BORDER, cards={"blue": typed}).state()
    hand = dealer.with_cards_face_up(state, "one").position.cards("blue")
    assert len(hand) == hand_size(state.position.cards("blue"))
    assert "unknown" not in hand
    assert hand[0] == "infantry"


@pytest.mark.parametrize("seed", ["one", "two", "three"])
def test_no_order_of_attacks_or_of_rolls_gets_other_dice(seed):
    def armies_after(fight):
        table = Table.at(BORDER, {"red": "person", "blue": "greedy"}, seed)
        fight(table)
        return table.state.position.armies_at

    def to_the_end(table, source, target, **rolls):
        while (source, target) in table.state.position.attacks("red"):
            table.play(attack(source, target, **rolls))
        if table.state.phase == "move_in":
            table.play({"move": "move_in", "armies": table.state.move_in_range()[1]})

    def at_once(table):
        to_the_end(table, "Brazil", "North Africa")
        to_the_end(table, "Peru", "Argentina")

    def piecemeal(table):
        table.play(attack("Brazil", "North Africa", rolls=2))
        to_the_end(table, "Peru", "Argentina", rolls=1)
        to_the_end(table, "Brazil", "North Africa", rolls=3)

    assert armies_after(at_once) == armies_after(piecemeal)


def assert_drawn_fairly(counts, chances):
    """Each count is within four standard deviations of its mean."""
    total = sum(counts.values())
    assert set(counts) <= set(chances)
    for key, chance in chances.items():
        spread = (total * chance * (1 - chance)) ** 0.5
        assert counts[key] == approx(total * chance, abs=4 * spread + 1), key


@pytest.mark.parametrize("rules", [Rules(), Rules(dice="balanced-3.3")], ids=["fair", "balanced"])
@pytest.mark.parametrize("varied", ["seed", "turn", "rolls"])
def test_the_dice_are_fair_over_games_turns_and_rolls(rules, varied):
    state = replace(BORDER, rules=rules).state()
    dealer, endings = Dealer(), Counter()
    for number in range(1000 if varied == "rolls" else 3000):
        if varied == "seed":
            dealer = Dealer()
        elif varied == "turn":
            dealer.start_next_turn()
        seed = str(number) if varied == "seed" else "one"
        endings[dealer.throw(state, Attack("Peru", "Argentina"), seed)] += 1
    outcomes = battle(9, 6, rules=rules).outcomes
    assert_drawn_fairly(
        endings, {(row.attackers_left, row.defenders_left): row.chance for row in outcomes}
    )


def test_cards_are_drawn_fairly():
    state = replace(BORDER, turn={"player": "red", "phase": "attack", "conquered": True}).state()
    cards = Counter(Dealer(turn=turn).throw(state, End(), "one") for turn in range(3000))
    assert_drawn_fairly(cards, {kind: left / 44 for kind, left in state.deck.items()})


@pytest.mark.parametrize(
    ("player", "move", "cause"),
    [
        ("red", attack("Brazil", "North Africa", result=[30, 0]), "the page throws the dice"),
        ("blue", END, "The computer plays for blue"),
    ],
)
def test_nobody_chooses_the_dice_or_moves_for_the_computer(player, move, cause):
    board = replace(BORDER, turn={"player": player, "phase": "attack"})
    scenario = scenario_data(board) | {"question": {"ask": "goals", "player": player}}
    dealer = {"seats": {"red": "person", "blue": "greedy"}}
    status, found = ask("play", {"scenario": scenario, "moves": [move], "dealer": dealer})
    assert (status, cause in found["detail"]) == (400, True)


def test_the_coach_speaks_of_a_win_that_was_missed_and_can_take_it_back():
    start = replace(LAST_CHANCE, turn={"player": "red", "phase": "attack"})
    table = Table.at(start, {"red": "person", "blue": "person"})
    table.play(END)
    lesson = answer("coach", record=table.record)["lesson"]
    assert (lesson["player"], lesson["steps"]) == ("red", len(table.record["steps"]))
    assert lesson["sentence"].startswith("red made no attack.")
    assert lesson["better"]["orders"][0]["target"] == "Peru"
    assert scenario_from(lesson["start"]) == start


def test_the_coach_judges_only_the_last_turn_and_is_silent_on_a_sound_one():
    board = small_board({"red": {"Brazil": 20, "Venezuela": 1}, "blue": {"Peru": 1}})
    table = Table.at(board, {"red": "person", "blue": "person"})
    table.pass_the_turn()  # Red misses a win.
    table.pass_the_turn()  # Blue can do nothing else.
    assert answer("coach", record=table.record) == {"lesson": None}
