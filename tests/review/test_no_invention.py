"""A review says nothing of a game that its log or record does not show."""

import json
from dataclasses import replace

import pytest

from riskodds import RiskError, Scenario, battle_luck, game_luck, load_map, review
from riskodds._files.files import scenario_in
from riskodds._files.games import parse_game
from riskodds._files.games.records import record_data, record_from
from riskodds.play import End, GameRecord, deal, greedy, load_record, play_game
from tests.api.test_page import answer
from tests.review.test_damaged_logs import PLAIN, SAMPLES
from tests.review.test_review import BLUNDER, duel

LINES = PLAIN.splitlines()
UNFINISHED = "\n".join(LINES[:23])
SIMULTANEOUS = (SAMPLES / "log-simultaneous.txt").read_text()
FIRST_TURN = """Game started.
Ann started the turn.
Ann received 4 troops for 12 territories.
Vale (Ann) was reinforced by Ann with 4 troops.
Vale (Ann) attacked Moor (Bo) conquering it, killing 3, losing 1.
Vale (Ann) occupied Moor with 5 troops.
Ann ended the turn.
"""
PLACED_ON_A_TEAMMATE = UNFINISHED.replace("Fen (Ann) was", "Fen (Cy) was")
CAPITAL_TAKEN = "\n".join([*LINES[:23], *LINES[25:]]).replace(
    "Bo ended", "Ness (Bo) was fortified from Holt (Bo) with 0 troops.\nBo ended"
)
LUCK_ONLY = {
    "cut short": FIRST_TURN,
    "at the same time": SIMULTANEOUS,
    "team game, since Ann placed armies on Cy's land": PLACED_ON_A_TEAMMATE,
    "team game, since Ann fortified Cy's land": (
        f"{UNFINISHED}\nCape (Cy) was fortified from Holt (Ann) with 2 troops."
    ),
    "team game, since Ann and Bo won together": f"{PLAIN}Bo won the game.",
    "capitals, since Bo was defeated while still holding land": CAPITAL_TAKEN,
    "capitals, since Ness started with more armies": PLAIN.replace(
        "Ness (Bo) conquering it, killing 3", "Ness (Bo) conquering it, killing 14"
    ),
    "some other way to win": CAPITAL_TAKEN.replace("Bo was defeated by Ann.", ""),
    "Moor changed hands with no battle": "\n".join([*LINES[:6], *LINES[8:]]).replace(
        "Vale (Ann) was", "Vale (Ann) attacked Moor (Bo) killing 1, losing 1.\nVale (Ann) was"
    ),
}


def reviewed(text):
    return review(parse_game(text))


def words(found):
    return " ".join(str(found).split())


@pytest.mark.parametrize("cause", LUCK_ONLY)
def test_where_the_play_cannot_be_judged_only_the_luck_is(cause):
    text = LUCK_ONLY[cause]
    record = parse_game(text)
    found = review(record)
    assert found.luck_only
    assert cause in found.notes[0]
    assert len(found.turns) == text.count("started the turn")
    assert len(found.winners) == text.count("won the game")
    assert (found.moments, dict(found.estimates)) == ((), {})
    assert {(len(turn.estimates), turn.dice, turn.play) for turn in found.turns} == {
        (0, None, None)
    }
    assert found.players[0].luck is not None
    assert cause in words(found)
    assert "favourite" not in words(found)
    assert "Who was winning" not in words(found)
    assert record_from(json.loads(json.dumps(record_data(record)))) == record
    page = answer("review", record=record_data(record))
    assert cause in page["no_moments"]
    assert all(stop["standings"] == [] for stop in page["stops"])


def test_the_plot_of_luck_alone_says_why():
    found = reviewed(PLACED_ON_A_TEAMMATE)
    axes = found.plot().axes[0]
    assert [bar.get_width() for bar in axes.patches] == [p.luck or 0 for p in found.players]
    assert "team game" in axes.get_xlabel()


@pytest.mark.parametrize("text", [PLAIN, SIMULTANEOUS, FIRST_TURN], ids=range(3))
def test_no_cut_gives_a_false_winner_or_another_turn(text):
    lines = text.splitlines()
    first = next(index for index, line in enumerate(lines) if "reinforced" in line)
    for length in range(first + 1, len(lines) + 1):
        cut = "\n".join(lines[:length])
        record = parse_game(cut)
        found = review(record)
        has_taken_everything = "attacked Ness (Bo) conq" in cut and text == PLAIN
        assert found.winners == (("Ann",) if has_taken_everything else ())
        assert record.end.winner == record.winner
        assert len(found.turns) <= cut.count("started the turn")


def test_land_that_a_cut_log_never_names_is_not_called_neutral():
    text = FIRST_TURN.replace("Vale", "Peru").replace("Moor", "Brazil")
    position = parse_game(text, load_map()).start.position
    assert (position.owner("Ural"), len(position.unlisted)) == (None, 40)


def test_simultaneous_turns_keep_their_own_battles():
    stops = answer("review", record=record_data(parse_game(SIMULTANEOUS)))["stops"]
    assert [stop["title"] for stop in stops] == ["Turn 1: Ann", "Turn 2: Bo", "Now"]
    targets = [[order["target"] for order in stop["played"]["orders"]] for stop in stops[:2]]
    assert targets == [["Moor", "Ness"], ["Fen", "Tor"]]
    assert stops[-1]["scenario"]["territories"]["Tor"] == {"owner": "Bo", "armies": 3}


def test_a_capital_starts_with_its_own_armies(tmp_path):
    (file := tmp_path / "log.txt").write_text(
        LUCK_ONLY["capitals, since Ness started with more armies"]
    )
    luck = game_luck(file)
    assert luck.notes == ()
    assert luck.battles[-1].luck == battle_luck(8, 14, 7, 0).players[0].luck


def test_the_land_of_a_fallen_capital_goes_to_its_taker():
    assert parse_game(CAPITAL_TAKEN).end.position.owner("Ness") == "Ann"


def test_fog_is_named_as_the_cause():
    with pytest.raises(RiskError, match=r"3 turns, but no placing and no battle, .* fog"):
        parse_game("\n".join(line for line in LINES if "(" not in line))


def test_a_turn_that_is_not_over_is_not_blamed():
    start = duel(Alaska=25, Kamchatka=60, Brazil=40)
    assert [moment.cause for moment in review(BLUNDER).moments] == ["play"]
    assert review(GameRecord(start, BLUNDER.steps[:-1])).moments == ()
    stops = answer("review", record=record_data(parse_game("\n".join(LINES[:12]))))["stops"]
    assert stops[1]["played"]["sentence"] == "Bo has made no attack so far."


def on_graph(name, text=None, tmp_path=None):
    file = SAMPLES / name
    if text:
        (file := tmp_path / name).write_text(text)
    return load_record(SAMPLES / "log-with-bonus.txt", map=file)


def test_a_map_without_continents_gets_the_bonus_that_the_log_pays():
    record = on_graph("graph.json")
    position = record.start.position
    assert (position.continents("Ann"), position.income("Ann")) == (["Westmark"], 5)
    assert position.income("Bo") == 3
    assert set(position.map.territory("Fen").borders) == {"Tor", "Vale"}
    assert "bonus for Westmark, which the map lacks" in record.notes[0]


@pytest.mark.parametrize(
    ("name", "bonus", "notes"), [("Westmark", 2, 0), ("Westmark", 5, 1), ("West", 2, 0)]
)
def test_a_map_with_the_continent_keeps_it_and_pays_as_the_log_does(name, bonus, notes):
    board = on_graph("graph.json").start.position.map
    data = json.dumps(board.to_dict()).replace("Westmark", name)
    data = data.replace('"bonus": 2', f'"bonus": {bonus}')
    record = parse_game(PLAIN, scenario_in(data).map)
    position = record.start.position
    assert (position.continents("Ann"), position.income("Ann")) == ([name], 5)
    assert len(record.notes) == notes


def test_names_that_differ_on_the_map_are_matched_openly():
    note = on_graph("graph-renamed.json").notes[0]
    assert '"Holt" is taken for Holtwood Forest, "Ness" is taken for Cape' in note


def test_names_that_cannot_be_matched_are_all_given_with_a_way_forward(tmp_path):
    text = (SAMPLES / "graph-renamed.json").read_text().replace("Holtwood", "Black")
    with pytest.raises(
        RiskError, match=r'"Holt" or "Ness".*Black Forest or Cape.*leave out the map'
    ):
        on_graph("graph.json", text, tmp_path)


def boards():
    return [duel(Alaska=armies) for armies in (9, 20, 30, 40)]


def test_a_game_of_boards_has_rounds_and_no_luck():
    first, *rest = boards()
    record = GameRecord(first, tuple(rest))
    found = review(record)
    assert [turn["player"] for turn in found.to_dict()["turns"]] == [None] * 3
    assert {(player.luck, player.percentile) for player in found.players} == {(None, None)}
    assert words(found).startswith("After 3 rounds nobody has won")
    assert "lucky" not in words(found)
    assert [text.get_text() for text in found.plot().axes[0].get_legend().texts] == ["blue", "red"]
    assert answer("review", record=record_data(record))["stops"][1]["title"] == "Round 2"


def test_a_board_for_each_turn_gives_each_player_their_turn():
    first, second, third, _ = boards()
    second = replace(second, turn=replace(second.turn, player="red"))
    assert [turn.player for turn in review(GameRecord(first, (second, third))).turns] == [
        "blue",
        "red",
    ]


def test_a_board_that_lacks_a_territory_is_only_a_gap_in_the_chart():
    first, *rest = boards()
    listed = {
        name: first.position.holding(name) for name in first.position.setup.names if name != "Peru"
    }
    record = GameRecord(Scenario(listed, order=first.order).state(), tuple(rest))
    found = review(record)
    assert [len(turn.estimates) for turn in found.turns] == [0, 2, 2]
    assert "Peru is not listed" in found.notes[0]
    assert found.to_frame().estimate_blue.isna().tolist() == [True, False, False]
    assert "blue ?" in words(found)
    assert len(found.plot().axes[0].lines) == 2


def test_a_forfeit_is_not_put_down_to_the_dice():
    record = play_game(deal(2, seed=1), {"red": greedy, "blue": lambda _: End()}, seed=1)
    found = review(record)
    assert words(found).startswith("red won after 1 turn, because blue forfeited.")
    assert "is illegal" in found.forfeits["blue"]
    assert found.notes[0].startswith("blue forfeited: ")


def test_a_game_that_goes_on_after_a_forfeit_has_no_favourite():
    start = deal(3, seed=1)
    players = dict.fromkeys(start.order, greedy) | {"blue": lambda _: End()}
    found = review(play_game(start, players, seed=1, turns=6))
    assert found.luck_only
    assert "after blue had forfeited" in found.notes[0]
