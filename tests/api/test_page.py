"""The page's own routes, with no browser and no server."""

import json
import re
import runpy
from base64 import b64encode

import pytest
from pytest import approx

from riskodds import (
    RiskError,
    Rules,
    Scenario,
    Tactics,
    advise,
    armies_needed,
    assault,
    battle,
    battle_luck,
    best_spread,
    campaign,
    die_odds,
    game_luck,
    load_map,
    load_scenario,
    roll_odds,
    save_scenario,
    scenario_link,
)
from riskodds._api.door import respond
from riskodds._api.page import ROUTES
from riskodds._api.page.catalogue import catalogue
from riskodds._core.places import place, unmarked
from riskodds._files.scenarios import scenario_from
from tests.conftest import ROOT

HELD = {
    "Siam": {"owner": "blue", "armies": 8},
    "China": {"owner": "blue", "armies": 1},
    "Indonesia": {"owner": "green", "armies": 2, "modifiers": ["bunker"]},
    "New Guinea": {"owner": "green", "armies": 1},
}
PATH = ["Siam", "Indonesia", "New Guinea"]
GAME = Scenario(HELD, path=PATH)
LOG = ROOT / "examples" / "game-log.csv"
SEARCHES = ("goals", "turn", "threats", "guard")
BUNKER = {"modifiers": ["bunker"]}


def ask_marked(name, body):
    """Return a route's status and answer, with the marks around the names of places."""
    status, text = respond(f"/page/{name}", json.dumps(body).encode())
    return status, json.loads(text)


def ask(name, body):
    """Return a route's status and answer, as the page shows it in English."""
    status, found = ask_marked(name, body)
    return status, in_english(found)


def in_english(value):
    if isinstance(value, dict):
        return {key: in_english(item) for key, item in value.items()}
    if isinstance(value, list):
        return [in_english(item) for item in value]
    return unmarked(value) if isinstance(value, str) else value


def answer(name, /, **body):
    status, found = ask(name, body)
    assert status == 200, found
    return found


def board(path=PATH, held=HELD):
    return {"format": 1, "territories": held, "path": path}


def fight(stacks, *defenders):
    return {"stacks": stacks, "stages": [{"defenders": armies} for armies in defenders]}


def upload(name, content):
    return {"name": name, "content": b64encode(content).decode()}


def each(key, items):
    return [item[key] for item in items]


def chances(outcomes):
    return [outcome.chance for outcome in outcomes]


def test_the_board_has_the_odds_of_its_path():
    found, odds = answer("board", scenario=board()), GAME.campaign()
    assert (found["path"], found["notice"], found["problem"]) == (PATH, None, None)
    assert load_scenario(found["link"]) == GAME
    assert found["targets"] == ["Eastern Australia", "Western Australia"]
    assert found["modifiers"] == {"bunker": catalogue(None)["modifiers"]["bunker"]}
    assert found["odds"]["win"] == {"chance": odds.win, "text": f"{odds.win:.1%}"}
    overall = odds.stages[-1].summary.overall
    assert f"attacker {overall.mean_attacker_losses:.2f}" in found["odds"]["losses"]
    for shown, stage in zip(found["odds"]["stages"], odds.stages, strict=True):
        assert (shown["name"], shown["defenders"]) == (stage.name, stage.defenders)
        for way in "conquered", "repelled", "unreached":
            assert shown[way]["chance"] == getattr(stage, way)


def test_a_stages_wedges_are_its_endings():
    first, second = answer("quick", **fight([4], 2, 1))["stages"]
    stage = campaign(4, [2, 1]).stages[1]
    assert each("kind", first["wedges"]) == ["won"] * 3 + ["lost"] * 2
    assert each("chance", second["wedges"]) == approx([*chances(stage.outcomes), stage.unreached])
    assert each("label", second["wedges"]) == [
        "Conquered with 2 armies on it",
        "Conquered with 1 army on it",
        "Repelled with 1 defender left",
        "Never fights here",
    ]
    assert second["wedges"][-1]["finer"] == f"{stage.unreached:.4%}"


@pytest.mark.parametrize(
    ("path", "targets"), [([], sorted(HELD)), (["Siam"], ["India", "Indonesia"])]
)
def test_a_board_with_no_attack_has_targets_but_no_odds(path, targets):
    found = answer("board", scenario=board(path))
    assert (sorted(found["targets"]), found["odds"], found["problem"]) == (targets, None, None)


def test_a_path_that_an_edit_broke_is_cut_short():
    held = HELD | {"New Guinea": {"owner": "blue", "armies": 1}}
    found = answer("board", scenario=board(held=held))
    assert found["path"] == PATH[:2]
    assert "New Guinea is blue's own territory" in found["notice"]
    assert found["odds"]["win"]["chance"] == GAME.campaign(via=PATH[:2]).win


def test_a_board_too_large_to_work_out_keeps_its_path():
    held = {name: holding | {"armies": 10**6} for name, holding in HELD.items()}
    found = answer("board", scenario=board(held=held))
    assert (found["path"], found["odds"]) == (PATH, None)
    assert "limit" in found["problem"]


def test_a_step_lengthens_the_path_or_says_why_not():
    assert answer("step", scenario=board(PATH[:2]), target="new guinea") == {"path": PATH}
    refused = answer("step", scenario=board(PATH[:2]), target="Peru")
    assert list(refused) == ["why_not"]
    assert "Indonesia does not border Peru" in refused["why_not"]


def test_a_stage_has_a_row_for_each_ending():
    found, stage = answer("stage", scenario=board(), index=1), GAME.campaign().stages[1]
    assert (found["title"], found["grouped"]) == ("New Guinea, held by 1 army", False)
    assert each("chance", found["rows"]) == approx(chances(stage.outcomes))
    assert each("kind", found["rows"]) == ["won" if end.won else "lost" for end in stage.outcomes]
    assert [row[-2] for row in found["outcomes"][1:]] == [
        f"{end.chance:.1%}" for end in stage.outcomes
    ]
    assert found["summary"][2][1] == f"{stage.summary.if_won.mean_attacker_losses:.2f}"


def test_a_large_stage_is_grouped():
    held = {name: holding | {"armies": 500} for name, holding in HELD.items()}
    found = answer("stage", scenario=board(PATH[:2], held), index=0)
    assert found["grouped"]
    assert len(found["rows"]) <= 40
    assert sum(each("chance", found["rows"])) == approx(1)


def test_a_quick_battle_follows_its_rules_and_tactics():
    options = {"rules": Rules(**BUNKER), "tactics": Tactics(attack_while="4+")}
    found = answer("quick", **fight([9], 3, 1), rules=BUNKER, tactics={"attack_while": "4+"})
    assert found["win"]["chance"] == campaign(9, [3, 1], **options).win
    assert each("chance", found["bars"])[::-1] == approx(chances(battle(9, 3, **options).outcomes))


def test_what_the_next_roll_can_do():
    rolls = answer("quick", **fight([5], 2), tactics={"leave": 2})["rolls"]
    assert each("chance", rolls) == approx([2890 / 7776, 2611 / 7776, 2275 / 7776])
    assert [(r["kind"], r["label"], r["left"], r["moved_in"]) for r in rolls] == [
        ("won", "Defender loses 2", [5, 0], 3),
        ("stopped", "Each loses 1", [4, 1], None),
        ("lost", "Attacker loses 2", [3, 2], None),
    ]


def test_one_army_has_no_next_roll():
    found = answer("quick", **fight([1], 2))
    assert (found["win"]["chance"], found["rolls"]) == (0, [])
    assert each("ending", found["bars"]) == [[1, 2]]


def test_a_modifier_on_one_stage():
    stages = [{"defenders": 3}, {"defenders": 2} | BUNKER]
    found = answer("quick", stacks=[9], stages=stages)
    assert found["win"]["chance"] == campaign(9, [3, "2:bunker"]).win
    assert found["sentence"].endswith("Stage 2 has bunker.")
    found = answer("quick", stacks=[9], stages=stages[1:])
    assert "with bunker" in found["sentence"]
    assert found["rolls"] == answer("quick", **fight([9], 2), rules=BUNKER)["rolls"]


def test_several_stacks_go_in_their_best_order_and_to_the_end():
    found = answer("quick", **fight([4, 9], 8), tactics={"attack_while": "4+"})
    best = assault([4, 9], 8)
    assert (found["win"]["chance"], found["stack"]) == (best.win, best.stacks.index(best.order[0]))
    assert f"the {best.order[0]} first" in found["sentence"]
    assert each("chance", found["bars"])[::-1] == approx(chances(battle(best.order[0], 8).outcomes))


def test_a_stack_that_has_begun_fights_on_until_it_is_spent():
    best = assault([4, 9], 8)
    other = best.stacks.index(best.worst_order[0])
    found = answer("quick", **fight([4, 9], 8), lead=other)
    assert (found["stack"], found["win"]["chance"]) == (other, approx(best.worst_win))
    assert answer("quick", **fight([1, 9], 8), lead=0)["stack"] == 1


@pytest.mark.parametrize(("stacks", "word"), [([1], "Lost"), ([1, 1], "Lost"), ([3], "Stopped")])
def test_a_battle_that_is_over_says_so(stacks, word):
    found = answer("quick", **fight(stacks, 2), lead=0, tactics={"attack_while": "4+"})
    assert (found["over"]["word"], found["rolls"]) == (word, [])


def test_an_empty_territory_is_walked_into():
    (step,) = answer("quick", **fight([5], 0, 3))["rolls"]
    assert (step["label"], step["moved_in"], step["comparable"]) == ("Move in", 4, False)


def test_a_roll_with_dice_held_back_cannot_be_judged():
    rolls = [answer("quick", **fight([n], 2), tactics={"leave": 2})["rolls"][0] for n in (5, 4)]
    assert each("comparable", rolls) == [True, False]


@pytest.mark.parametrize("dice", ["fair", "balanced-3.3"])
def test_single_rolls_are_always_fair(dice):
    found, rules = answer("dice", rules=BUNKER | {"dice": dice}), Rules(**BUNKER)
    odds = roll_odds(rules=rules)
    assert found["figure"] == f"{odds.break_even:.3f}"
    assert ("always fair" in found["sentence"]) == (dice != "fair")
    for shown, roll in zip(found["rolls"], odds.rolls, strict=True):
        losses = roll.mean_attacker_losses, roll.mean_defender_losses
        assert shown["dice"] == [roll.attack_dice, roll.defend_dice]
        assert shown["losses"] == [f"{mean:.3f}" for mean in losses]
        assert each("chance", shown["outcomes"]) == chances(roll.outcomes)
        assert shown["outcomes"][0]["count"] == f"{roll.outcomes[0].count:,} of {roll.throws:,}"
    for shown, rank in zip(found["ranks"], die_odds(rules=rules).ranks, strict=True):
        assert f"{rank.win:.2%}" in shown["verdict"]
        attack, defend = shown["attack"]["faces"], shown["defend"]["faces"]
        assert each("count", attack) == list(map(str, rank.attack_counts))
        assert each("chance", defend) == approx([n / 36 for n in rank.defend_counts])


@pytest.mark.parametrize("body", [{"defenders": ["2:bunker", 1]}, {"scenario": board()}])
def test_the_armies_needed(body):
    assert answer("need", **body)["needs"] == [
        {"wanted": f"{need.wanted:.0%}", "attackers": need.attackers}
        for need in armies_needed(["2:bunker", 1]).needs
    ]


def test_roll_or_blitz():
    found, advice = answer("blitz", attackers=11, defenders=10), advise(11, 10)
    assert found["move"].startswith("Roll once")
    assert dict(found["ways"]) == {
        "Every roll by hand": f"{advice.win_dice:.2%}",
        "Blitz now": f"{advice.win_blitz:.2%}",
        "The best mix": f"{advice.win_best:.2%}",
    }
    assert f"certain with {advice.certain_with} " in found["notes"][0]


def test_a_defence():
    found = answer("defend", armies=6, territories=2, against=6)
    defence = best_spread(6, territories=2, against=6)
    assert found["table"][1:] == [
        ["Best", f"{defence.holds:.2%}", "{}, {}".format(*defence.spread)],
        ["Even", f"{defence.even_holds:.2%}", "3, 3"],
    ]


def test_a_battles_luck():
    found = answer("luck", attackers=21, defenders=8, attackers_left=8, defenders_left=0)
    players = battle_luck(21, 8, 8, 0).players
    assert found["percentile"] == f"{players[0].percentile:.2f}"
    assert found["sentence"].startswith("21 v 8 ended at 8 v 0")
    assert [row[:3] for row in found["players"][1:]] == [
        [p.name, f"{p.percentile:.2f}", f"{p.luck:+.2f}"] for p in players
    ]


def test_a_games_luck():
    found, luck = answer("luck", log=LOG.read_text(encoding="utf-8")), game_luck(LOG)
    assert {name: points[-1] for name, points in found["lines"]} == {
        player.name: approx([len(luck.battles), player.luck]) for player in luck.players
    }
    assert found["percentile"] == f"{max(player.percentile for player in luck.players):.2f}"
    luckiest = max(luck.battles, key=lambda fight: fight.percentile)
    assert f"(line {luckiest.line})" in found["extremes"][0]


def test_the_endings_to_pick_from():
    bars = answer("endings", attackers=5, defenders=3, rules=BUNKER)["bars"]
    worst_first = list(battle(5, 3, rules=Rules(**BUNKER)).outcomes)[::-1]
    assert each("chance", bars) == approx(chances(worst_first))
    assert each("ending", bars) == [[end.attackers_left, end.defenders_left] for end in worst_first]
    assert [(bar["kind"], bar["tick"], bar["label"]) for bar in (bars[0], bars[-1])] == [
        ("lost", "3", "Defender wins by 3"),
        ("won", "5", "Attacker wins by 5"),
    ]


def test_a_bar_for_many_endings_names_none():
    bars = answer("endings", attackers=200, defenders=200)["bars"]
    assert len(bars) <= 48
    assert sum(each("chance", bars)) == approx(1)
    assert bars[len(bars) // 2]["ending"] is None


@pytest.mark.parametrize(
    ("suffix", "kind", "path"),
    [("json", "json", PATH), ("csv", "position", []), ("tsv", "position", [])],
)
@pytest.mark.filterwarnings("ignore:.*A table has no place for the path")
def test_an_export_is_the_librarys_file_and_opens_again(tmp_path, suffix, kind, path):
    save_scenario(GAME, tmp_path / f"game.{suffix}")
    content = answer("export", scenario=board(), kind=suffix)["text"].encode()
    assert content == (tmp_path / f"game.{suffix}").read_bytes()
    found = answer("open", **upload("any name", content))
    assert found["kind"] == kind
    assert (found["scenario"]["territories"], found["scenario"]["path"]) == (HELD, path)


def test_a_log_opens_as_its_text():
    found = answer("open", **upload("log.csv", LOG.read_bytes()))
    assert found["kind"] == "log"
    assert found["log"].splitlines() == LOG.read_text(encoding="utf-8-sig").splitlines()


def test_only_a_position_is_laid_on_the_pages_map():
    file = ROOT / "examples" / "archipelago.map"
    islands = answer("open", **upload("islands", file.read_bytes()))["scenario"]["map"]
    assert islands == load_map(file).to_dict()
    name = load_map(file).territories[0].name
    position = upload("position", f"territory,owner,armies\n{name},red,3".encode())
    opened = answer("open", **position, map=islands)["scenario"]
    assert opened["map"] == islands
    assert opened["territories"] == {name: {"owner": "red", "armies": 3}}
    link = upload("link", scenario_link(GAME).encode())
    assert "map" not in answer("open", **link, map=islands)["scenario"]


PEOPLE = dict.fromkeys(["red", "blue", "green"], "person")
REFUSALS = [
    ("board", {"scenario": board([], {"Atlantis": {}})}, "Atlantis"),
    ("board", {"scenario": board() | {"format": 5}}, "newer format"),
    ("step", {"scenario": board(), "target": "Atlantis"}, "Atlantis"),
    ("stage", {"scenario": board(), "index": 2}, "The stage"),
    ("stage", {"scenario": board(), "index": -1}, "The stage"),
    ("stage", {"scenario": board(["Siam"]), "index": 0}, "no attack"),
    ("quick", fight([4]), "stages"),
    ("quick", fight([4, 4], 1, 1), "not a path"),
    ("quick", fight([4], 1) | {"lead": 1}, "The stack"),
    ("quick", fight([2.5], 1), "stacks"),
    ("dice", {"rules": {"modifiers": ["moat"]}}, "moat"),
    ("need", {}, '"defenders"'),
    ("blitz", {"attackers": 2001, "defenders": 1}, "2,000"),
    *((name, {"scenario": board(), "player": "pink"}, "pink") for name in SEARCHES),
    ("play", {"scenario": board(), "moves": [{"move": "end"}]}, "who moves"),
    ("begin", {"scenario": board(), "player": "pink"}, "pink"),
    ("link", {"link": "#s4=abc"}, "damaged"),
    ("link", {"link": "#top"}, "holds no board"),
    ("changes", {"scenario": board(), "player": "pink"}, "pink"),
    ("done", {"scenario": board(), "player": "blue", "victims": ["green"]}, "still holds land"),
    ("done", {"scenario": board(), "player": "blue", "sets": 1}, "holds no such set"),
    ("battle", {"scenario": board(), "source": "China", "target": "India"}, "No army can leave"),
    ("deal", {"scenario": board(), "seats": PEOPLE, "seed": "", "neutral": True}, "two players"),
    ("deal", {"scenario": board(), "seats": {"red": "strong"}, "seed": ""}, "needs a person"),
    ("deal", {"scenario": board(), "seats": PEOPLE, "seed": "", "keeps_board": True}, "listed"),
    ("computer", {"scenario": board()}, "is no computer"),
    ("computer", {"scenario": board(), "dealer": {"seats": {"blue": "cmd:ls"}}}, "seats"),
    ("coach", {"record": {"record": 1, "start": board(), "steps": []}}, "No turn"),
    ("standings", {"scenario": {"format": 3, "territories": {}}}, "no player"),
    ("edition", {"scenario": board(), "edition": "chess"}, "chess"),
    ("defend", {"armies": 6, "territories": 2}, "against"),
    ("luck", {"attackers": 5, "defenders": 3, "attackers_left": 6, "defenders_left": 0}, "6 v 0"),
    ("review", {"record": {"record": 99}}, "format 99"),
    ("endings", {"attackers": 5, "defenders": -1}, "-1"),
    ("open", upload("game.json", b"{"), "game.json: "),
    ("open", {"name": "game.json", "content": "a"}, "content"),
    ("points", {"scenario": {"territories": {}}}, "format"),
    ("export", {"scenario": board(), "kind": "xlsx"}, ".csv"),
    ("line", {"scenario": board(), "text": "Siam"}, "who holds Siam"),
    ("complete", {"text": "a" * 4001}, "text"),
    ("hand", {"text": "3 dragons"}, "dragons"),
    ("cards", {"game": {"sets": "steep"}}, "steep"),
]


@pytest.mark.parametrize(("name", "body", "cause"), REFUSALS, ids=[row[0] for row in REFUSALS])
def test_a_refusal_names_its_cause(name, body, cause):
    status, found = ask(name, body)
    assert (status, list(found)) == (400, ["detail"])
    assert cause in found["detail"]


def test_a_link_is_read_as_the_library_reads_it():
    assert scenario_from(answer("link", link=scenario_link(GAME))["scenario"]) == GAME


def test_a_map_with_no_points_is_given_some():
    board = load_map(ROOT / "examples/archipelago.map").to_dict()
    for territory in board["territories"]:
        territory["point"] = None
    found = answer("points", scenario={"format": 1, "territories": {}, "map": board})
    assert len({tuple(point) for point in found["points"]}) == len(board["territories"])


def test_every_route_is_asked_and_refused_here():
    source = "".join(file.read_text("utf-8") for file in ROOT.glob("tests/api/test_page*.py"))
    assert set(re.findall(r'\banswer\(\s*"([^"]+)"', source)) == set(ROUTES)
    assert {name for name, _, _ in REFUSALS} == set(ROUTES)


def test_the_catalogue_has_the_map_and_the_opening():
    assert catalogue(None)["classic"] == load_map().to_dict()
    assert catalogue(None)["opening"] is None
    opening = catalogue(GAME)["opening"]
    assert (opening["territories"], opening["path"]) == (HELD, PATH)


def test_the_catalogue_offers_what_the_library_takes():
    offered = catalogue(None)
    named = [name for one in offered["editions"].values() for name in one["modifiers"]]
    assert sorted(offered["modifiers"]) == sorted([*offered["basic"], *named])
    for name, shown in offered["modifiers"].items():
        helps = battle(8, 8, rules=Rules(modifiers=[name])).win > battle(8, 8).win
        assert shown["attackers"] == helps, name
        assert all(shown[key] for key in ("symbol", "effect", "example")), name
    assert len({Tactics(attack_while=rule) for rule in offered["whiles"]}) == len(offered["whiles"])
    assert len({Rules(dice=dice) for dice in offered["dice"].values()}) == 2
    assert battle(offered["most_armies"], 1).win == approx(1)
    with pytest.raises(RiskError, match="limit"):
        battle(offered["most_armies"] + 1, 1)


@pytest.mark.parametrize(
    ("name", "symbol", "example"),
    [
        ("attack-all+1", "+++", "1, 4, 6 becomes 2, 5, 6"),
        ("defend-low-1", "*-", "4, 6 becomes 3, 6"),
        ("bunker", "+*", "2, 4 becomes 2, 5"),
        ("capital", "+d", "2, 4 is joined by another die"),
    ],
)
def test_a_modifier_has_a_symbol_and_an_example(name, symbol, example):
    shown = catalogue(None)["modifiers"][name]
    assert (shown["symbol"], shown["example"]) == (symbol, example)
    assert shown["repeatable"] == (name == "attack-commander")


def test_the_pages_types_are_those_of_the_routes():
    script = runpy.run_path(str(ROOT / "scripts/page_types.py"))
    written = script["FILE"].read_text(encoding="utf-8")
    assert written == script["answers_js"](), "Run scripts/page_types.py."


def test_an_error_marks_its_places_for_the_page_but_not_for_programs():
    _, refused = ask_marked("step", {"scenario": board(path=["Siam"]), "target": "Peru"})
    assert place("Peru") in refused["why_not"]
    body = {"scenario": board(path=[]), "player": "blue", "break_continent": "Africa"}
    status, refused = ask_marked("turn", body)
    assert status == 400
    assert place("Africa") in refused["detail"]
    status, text = respond("/api/v1/turn", json.dumps(body).encode())
    assert (status, json.loads(text)["detail"]) == (400, unmarked(refused["detail"]))
