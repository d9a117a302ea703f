"""Reading a site's log. The logs here are written for these tests."""

import json
import random
import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from riskodds import RiskError, RiskWarning, game_luck, load_map, load_scenario, review
from riskodds.play import (
    Attack,
    End,
    Fortify,
    MoveIn,
    Place,
    Trade,
    deal,
    greedy,
    load_record,
    play_game,
    save_record,
)

LOG = """Game created.
Ann Lee joined the game.
Bo joined the game.
Game started.
Cy missed the turn.
Ann Lee started the turn.
Ann Lee received 3 troops for 2 territories.
Ann Lee received 2 troops for holding The North.
Fell (Upper) (Ann Lee) was reinforced by Ann Lee with 5 troops.
Fell (Upper) (Ann Lee) attacked Moor (Bo) killing 1, losing 1.
Fell (Upper) (Ann Lee) attacked Moor (Bo) conquering it, killing 2, losing 0.
Fell (Upper) (Ann Lee) occupied Moor with 5 troops.
Moor (Ann Lee) attacked Fen (Neutral) killing 0, losing 2.
Moor (Ann Lee) was fortified from Tarn (Ann Lee) with 2 troops.
Moor (Ann Lee) was fortified from Fell (Upper) (Ann Lee) with 1 troop.
Ann Lee received a card.
Ann Lee ended the turn.
Bo started the turn.
Bo received 3 troops for 1 territory.
Dale (Bo) was reinforced by Bo with 3 troops.
Dale (Bo) attacked Holm (Cy) conquering it, killing 3, losing 1.
Cy was defeated by Bo.
Bo received a card.
Bo ended the turn.
Round 2 started.
Ann Lee started the turn.
Ann Lee received 3 troops for 3 territories.
Ann Lee received 2 troops for holding The North.
Moor (Ann Lee) was reinforced by Ann Lee with 5 troops.
Moor (Ann Lee) attacked Dale (Bo) conquering it, killing 4, losing 2.
Moor (Ann Lee) occupied Dale with 8 troops.
Dale (Ann Lee) attacked Holm (Bo) conquering it, killing 1, losing 0.
Bo was defeated by Ann Lee.
Game finished.
Ann Lee won the game.
""".splitlines()
PASTED = "\n".join(LOG)


@pytest.fixture
def saved(tmp_path):
    def save(lines, end="\n", encoding="utf-8"):
        file = tmp_path / "log.txt"
        file.write_bytes((lines if isinstance(lines, str) else end.join(lines)).encode(encoding))
        return file

    return save


def board(file, turn, **options):
    with pytest.warns(RiskWarning, match="built from the log"):
        scenario = load_scenario(file, turn=turn, **options)
    return scenario, {name: (one.owner, one.armies) for name, one in scenario.territories.items()}


def plain_kills(lines):
    kills = Counter()
    for line in lines:
        if found := re.search(
            r"\(([^()]+)\) attacked .*\(([^()]+)\) .*ing (\d+), losing (\d+)", line
        ):
            kills.update({found[1]: int(found[3]), found[2]: int(found[4])})
    return kills


def changed(old, new):
    assert old in "\n".join(LOG)
    return "\n".join(LOG).replace(old, new).splitlines()


def test_a_log_gives_the_board_at_each_turn(saved):
    scenario, held = board(saved(LOG), 3)
    assert held == {
        "Fell (Upper)": ("Ann Lee", 1),
        "Moor": ("Ann Lee", 6),
        "Fen": ("Neutral", 3),
        "Tarn": ("Ann Lee", 1),
        "Dale": ("Bo", 4),
        "Holm": ("Bo", 1),
    }
    assert (scenario.turn.player, scenario.turn.to_place) == ("Ann Lee", 5)
    assert scenario.order == ("Cy", "Ann Lee", "Bo")
    assert dict(scenario.cards) == {"Ann Lee": 1, "Bo": 1}
    assert scenario.position.continents("Ann Lee") == ["The North"]
    assert set(scenario.map.territory("Moor").borders) == {"Fell (Upper)", "Fen", "Dale", "Tarn"}
    with pytest.raises(RiskError, match="4 is past the limit of 3 in this game"):
        load_scenario(saved(LOG), turn=4)


def test_a_review_counts_what_the_log_says(saved):
    found = review(saved(LOG))
    assert found.winners == ("Ann Lee",)
    assert [turn.player for turn in found.turns] == ["Ann Lee", "Bo", "Ann Lee"]
    assert {one.name: (one.kills, one.losses) for one in found.players} == {
        "Ann Lee": (8, 5),
        "Bo": (6, 9),
        "Cy": (1, 3),
    }
    assert len(found.notes) == 1
    luck = game_luck(saved(LOG))
    assert {one.name: one.luck for one in luck.players} == {p.name: p.luck for p in found.players}
    assert [(one.attackers, one.defenders) for one in luck.battles[:2]] == [(8, 3), (5, 3)]


@pytest.mark.parametrize(
    "form",
    [
        lambda lines: json.dumps([{"message": line} for line in lines], indent=1),
        lambda lines: json.dumps(lines),
        lambda lines: lines[::-1],
        lambda lines: [f"  {line.removesuffix('.')}\n" for line in lines],
        lambda lines: [line.replace(" ", "\xa0") for line in lines],
        lambda lines: [f"12:03 {line}" for line in lines],
        lambda lines: [f"[2017-03-04 12:03:59] {line}" for line in lines],
        lambda lines: [f"Mar 4, 2017 9:03 PM\t{line}" for line in lines],
        lambda lines: [f"4 March 2017, 09:03 - {line}" for line in lines],
        lambda lines: [f"{line}\t04/03/2017 12:03" for line in lines],
        lambda lines: [f"{line} (3 hours ago)" for line in lines],
        lambda lines: [f"- Tue 29 Dec 2026 15:01 CET {line}" for line in lines],
        lambda lines: [f"{line} just now" for line in lines],
        lambda lines: [json.dumps({"message": line}) for line in lines],
        lambda lines: [f"12:03:59\n{line}" for line in lines],
    ],
)
def test_a_log_reads_the_same_however_it_was_copied(saved, form):
    assert load_record(saved(form(LOG), "\r\n", "utf-16")) == load_record(saved(LOG))


def test_a_record_from_a_log_is_saved_whole(saved, tmp_path):
    record = load_record(saved(changed("killing 4, losing 2", "killing 9, losing 2")))
    save_record(record, tmp_path / "game.json")
    assert review(tmp_path / "game.json").to_dict() == review(record).to_dict()


@pytest.mark.parametrize(
    ("lines", "note"),
    [
        (changed("killing 0, losing 2", "killing 0, losing 1"), "1 battle whose .* fewer dice"),
        (changed("killing 4, losing 2", "killing 9, losing 2"), "does not add up: turn 3"),
        (changed("killing 3, losing 1", "killing 3, losing 11"), "does not add up: turn 2"),
        (LOG[17:], "lacks its opening"),
        ([*LOG[:24], *LOG[17:19], *LOG[23:]], "Bo takes turns 2 and 3"),
    ],
)
def test_an_untidy_log_is_reviewed_and_says_what_is_left_out(saved, lines, note):
    found = review(saved(lines))
    assert re.search(note, " ".join(found.notes))
    assert {one.name: one.kills for one in found.players} == {
        one.name: plain_kills(lines)[one.name] for one in found.players
    }
    assert all(sum(turn.estimates.values()) == pytest.approx(1) for turn in found.turns)


@pytest.mark.parametrize(
    ("old", "new"), [("Moor", "Deck 1"), ("Dale", "Market 2 East"), ("Bo", "Bo (UK)")]
)
def test_names_are_kept_whole(saved, old, new):
    position = load_record(saved(changed(old, new))).start.position
    assert len(position.owner_at) == 6
    assert new in (*position.setup.names, *position.players)


def test_a_turn_that_places_nothing_keeps_its_income(saved):
    assert board(saved([*LOG[:19], *LOG[23:27]]), 2)[0].turn.to_place == 3


def test_the_luck_of_a_game_with_neutrals_is_drawn(saved):
    assert len(game_luck(saved(LOG)).plot().axes[0].get_legend().texts) == 3


@pytest.mark.parametrize(
    ("values", "sets", "traded"),
    [
        ([4, 6, 10, 12], "progressive", 0),
        ([15, 20, 25], "progressive", 5),
        ([4, 6, 8, 8], (4, 6, 8), 0),
        ([10, 4, 8], "fixed", 0),
    ],
)
def test_the_rule_for_sets_is_taken_from_the_trades(saved, values, sets, traded):
    trades = [f"Bo received {armies} troops for turning in cards A, B, and C." for armies in values]
    game = load_record(saved([*LOG[:19], *trades, *LOG[19:]])).start.position.game
    assert (game.sets, game.sets_traded) == (sets, traded)


def test_a_log_without_its_opening_is_worked_back(saved):
    with pytest.warns(RiskWarning, match="lacks its opening|built from the log"):
        assert load_scenario(saved(LOG[25:]), turn=1).position.armies("Dale") == 4


@pytest.mark.parametrize("where", ["in place", "at the end", "never"])
def test_a_trade_counts_where_its_armies_are_placed(saved, where):
    def turn(player, land, more=()):
        paid = [f"{player} started the turn.", f"{player} received 3 troops for 1 territory."]
        placed = f"{land} ({player}) was reinforced by {player} with {3 + 4 * bool(more)} troops."
        return [*paid, *filter(None, more), placed, f"{player} received a card."]

    trade = "Al received 4 troops for turning in cards Fen, Moor, and Dale."
    lines = [*turn("Al", "Fen"), *turn("Bo", "Moor")] * 3
    lines += [*turn("Al", "Fen", [trade * (where == "in place")]), *turn("Bo", "Moor")]
    file = saved([*lines, trade * (where == "at the end")])
    (before, _), (after, _) = board(file, 7), board(file, 8)
    assert (len(before.cards["Al"]), before.game.sets_traded) == (3, 0)
    assert before.position.set_value("Al"), "The trade shows that those three were a set."
    assert (after.cards["Al"], after.game.sets_traded) == (1, 1)


def told(record):
    """A game of ours in the site's sentences."""
    lines, player = ["Game started."], None
    for (move, result), (before, after) in zip(
        record.steps, pairwise(record.states()), strict=True
    ):
        if before.player != player:
            player = before.player
            lines += [f"{player} started the turn."]
            lines += [f"{player} received {before.to_place} troops for 9 territories."]
        lines += sentences(move, result, before, after)
    return lines


def sentences(move, result, before, after):
    who, position = before.player, before.position
    match move:
        case Trade():
            armies = after.to_place - before.to_place
            yield f"{who} received {armies} troops for turning in cards A, B, and C."
        case Place(land, armies):
            yield f"{land} ({who}) was reinforced by {who} with {armies} troops."
        case Attack(source, target):
            left, held = result
            kills, losses = position.armies(target) - held, position.armies(source) - left
            ending = f"{'conquering it, ' * (not held)}killing {kills}, losing {losses}"
            yield f"{source} ({who}) attacked {target} ({position.owner(target)}) {ending}."
        case MoveIn(armies):
            turn = before.turn
            yield f"{turn.source} ({who}) occupied {turn.target} with {armies} troops."
        case Fortify(source, target, armies):
            yield f"{target} ({who}) was fortified from {source} ({who}) with {armies} troops."
    if isinstance(move, End | Fortify) and before.earns_card:
        yield f"{who} received a card."


@pytest.mark.parametrize("seed", [0, 1, 3, 4])  # In these games every territory is named.
def test_a_game_told_as_a_log_replays_to_the_same_boards(saved, seed):
    start = deal(random.Random(seed).randint(2, 6), seed=seed)
    start = replace(start, position=replace(start.position, armies_at=(3,) * 42))
    record = play_game(start, dict.fromkeys(start.order, greedy), seed=seed)
    read = load_record(saved(told(record)))
    assert read.notes == ()
    assert read.start.position.map == load_map()

    def boards(game):
        starts = [new for old, new in pairwise(game.states()) if old.player != new.player]
        return [(one.position.owner_at, one.position.armies_at) for one in starts]

    assert boards(read) == boards(record)
    assert read.winner == record.winner


def test_a_map_that_is_given_must_fit(saved):
    lines = ["Al started the turn.", "Peru (Al) attacked Brazil (Bo) killing 1, losing 1."]
    record = load_record(saved(lines), map=load_map())
    assert record.start.position.owner("Ural") == "neutral"
    assert "never names" in record.notes[0]
    with pytest.raises(RiskError, match="Peru attacks Ural, but on this map it cannot"):
        load_record(saved([lines[0], lines[1].replace("Brazil", "Ural")]), map=load_map())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dear Ann, what a game that was.", "not the log of a game"),
        ("territory,owner,armies\nPeru,red,3", "not the log of a game"),
        ('{"format": 3}', "not the record of a game"),
        ("Al started the turn.", "no whole turn"),
        ("\n".join(f"No. {n}: {line}" for n, line in enumerate(LOG)), 'begins with "No. 5:"'),
        ("Al started the turn.\nAl received 3\ntroops for 9 territories.", "line 2: .* in two"),
        (
            "Al started the turn.\nFen (Al) attacked Moor (Bo) killing 1, los",
            "line 2: .* cut short",
        ),
        ('[{"message": "Al started the turn."}, {"text": 1}]', 'must have a "message"'),
        ('[{"message": "Al started the turn."}', "JSON"),
        ("\n".join(LOG[5:9] * 3001), "3,001 is past the limit of 3,000"),
        ("\n".join(f'"message": "{line}"' for line in LOG), "A line begins with"),
    ],
    ids=range(11),
)
def test_what_is_no_log_is_refused_with_its_cause(saved, text, message):
    with pytest.raises(RiskError, match=message):
        review(saved(text))


def test_a_log_is_not_taken_for_a_position_nor_a_table_for_a_game(saved):
    with pytest.raises(RiskError, match="whole game, not a position"):
        load_scenario(saved(LOG))
    with pytest.raises(RiskError, match="table of battles"):
        review("examples/game-log.csv")
