"""The ways to win and the hold goals, through the command and through the JSON API."""

import json
import shlex

import pytest

from riskodds import Game, load_scenario
from riskodds.play import load_record
from tests.api.test_api import post

from .boards import CAPITALS_FILE, SEVENTY_FILE


def both_ways(risk, file, keywords):
    """Return what the command did, and the status and the answer of the same request."""
    keywords = {"player": "blue", "effort": 0.02} | keywords
    options = [f"--{key.replace('_', '-')}={value}" for key, value in keywords.items()]
    ran = risk("turn --json", file, *options)
    return ran, *post("turn", {"scenario": file.read_text(), **keywords})


@pytest.mark.parametrize(
    ("file", "keywords", "expected"),
    [
        (CAPITALS_FILE, {}, {"win_by": "capitals", "new_armies": 3}),
        (CAPITALS_FILE, {"take": "India", "capital_income": 4}, {"new_armies": 7}),
        (CAPITALS_FILE, {"take": "India", "edition": "global-domination"}, {"new_armies": 5}),
        (CAPITALS_FILE, {"take": "India", "win_by": "World"}, {"win_by": None}),
        (SEVENTY_FILE, {"win_by": "70 %"}, {"goal": "hold 30 territories to win the game"}),
        (CAPITALS_FILE, {"hold_territories": 6}, {"goal": "hold 6 territories"}),
        (CAPITALS_FILE, {"hold_continents": 1}, {"goal": "hold 1 continent"}),
    ],
)
def test_the_command_and_the_api_agree(risk, file, keywords, expected):
    ran, status, answer = both_ways(risk, file, keywords)
    assert (ran.status, status, json.loads(ran.out)) == (0, 200, answer)
    assert {key: answer.get(key) for key in expected} == expected


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        *(
            ({"win_by": way}, f'There is no way to win called "{way}". Choose one such as world, ')
            for way in ("70", "0.7", "0%", "101%", "-5%", "missions")
        ),
        ({"capital_income": -1}, "A capital's income cannot be negative"),
        ({"capital_income": 10**6}, "past the limit"),
        ({"hold_territories": 0}, "Territories to hold"),
        ({"hold_territories": 43}, "limit of 42"),
        ({"hold_continents": 7}, "limit of 6"),
        ({"hold_continents": 1, "break_continent": "Africa"}, "stand alone"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(risk, keywords, cause):
    status, answer = post(
        "turn", {"scenario": CAPITALS_FILE.read_text(), "player": "blue", **keywords}
    )
    assert (status // 100, cause in answer["detail"]) == (4, True), answer
    options = [f"--{key.replace('_', '-')}={value}" for key, value in keywords.items()]
    line = shlex.join(options).replace("--break-continent", "--break")
    ran = risk(f"turn --player blue {line}", CAPITALS_FILE)
    assert (ran.status, ran.out, cause in " ".join(ran.err.split())) == (2, "", True), ran.err


def test_convert_keeps_the_way_to_win(risk):
    link = risk("convert --win-by 70% --capital-income 1", CAPITALS_FILE).out.strip()
    assert load_scenario(link).game == Game(win_by="70%", capital_income=1)


def test_a_match_deals_plays_and_records_by_its_options(risk, tmp_path):
    options = "--games 2 --cores 1 --neutral --win-by capitals --capital-income 1"
    ran = risk(f"match greedy greedy {options} --record", tmp_path)
    assert "won by holding every capital; 1 a turn for each capital" in " ".join(ran.out.split())
    first, second = map(load_record, tmp_path.iterdir())
    for record in first, second:
        start, end = record.start.position, record.end.position
        assert len(start.territories("neutral")) == 14
        assert [end.owner_at[capital] for capital in end.setup.capitals] == [record.winner] * 2


def test_a_neutral_is_refused_beside_three_players(risk):
    ran = risk("match greedy greedy greedy --neutral")
    assert (ran.status, "for two players, not 3" in ran.err) == (2, True)
