"""A log that copying has damaged is read as the clean one is, or is refused by line."""

from pathlib import Path

import pytest

from riskodds import RiskError
from riskodds._files.games import parse_game

SAMPLES = Path(__file__).parent / "samples"
PLAIN = (SAMPLES / "log-with-bonus.txt").read_text()
LONG_NAMES = (
    PLAIN.replace("Ann", "Ann Lee")
    .replace("Moor", "St. Moor (Upper)")
    .replace("Holt", "Far Holt")
    .replace("Westmark", "The West Mark")
)
LINES = LONG_NAMES.splitlines()
CLEAN = parse_game(LONG_NAMES)


def read(lines):
    return parse_game("\n".join(lines))


def refusal(lines):
    """Return the line that is blamed, or None if the log reads just as the clean one does."""
    try:
        record = read(lines)
    except RiskError as error:
        return int(error.place[0].removeprefix("line "))
    assert record == CLEAN, "\n".join(lines)
    return None


def test_a_wrapped_battle_is_refused_by_its_line():
    with pytest.raises(RiskError, match=r"line 1[23]: .* broken in two"):
        parse_game(PLAIN.replace("Holt (Bo) attacked", "Holt (Bo)\nattacked"))


def test_no_wrapped_line_is_misread():
    for index, line in enumerate(LINES):
        for space in (place for place, letter in enumerate(line) if letter == " "):
            wrapped = [*LINES[:index], line[:space], line[space + 1 :], *LINES[index + 1 :]]
            assert refusal(wrapped) in (None, index + 1, index + 2)


@pytest.mark.parametrize("gap", [" ", "", "\t"])
def test_no_joined_lines_are_misread(gap):
    for index in range(len(LINES) - 1):
        joined = [*LINES[:index], gap.join(LINES[index : index + 2]), *LINES[index + 2 :]]
        assert refusal(joined) == index + 1


def test_a_number_that_may_be_cut_short_is_refused():
    assert refusal([*LINES[:6], LINES[6].removesuffix(".")]) == 7


@pytest.mark.parametrize(
    "chat",
    [
        "Bo: gg, I guess Ann Lee won the game",
        "Bo: Bo won the game.",
        "12:03 Bo (to all): who started the turn?",
        "<Bo> Vale (Ann Lee) attacked Ness (Bo) killing 1, losing 1.",
        "[Ann Lee] I received a card",
        "well played",
    ],
)
@pytest.mark.parametrize("index", [13, len(LINES)])
def test_chat_changes_nothing(chat, index):
    assert read([*LINES[:index], chat, *LINES[index:]]) == CLEAN


@pytest.mark.parametrize(
    "chat",
    [
        "gg, I guess Ann Lee won the game",
        "Zed: I won the game",
        "Zed: Vale (Ann Lee) attacked Ness (Bo) killing 1, losing 1.",
        "Bo won the game.",
    ],
)
def test_chat_that_could_be_the_log_is_refused_by_its_line(chat):
    assert refusal([*LINES[:13], chat, *LINES[13:]]) == 14


def test_a_log_pasted_twice_is_refused_where_it_starts_again():
    with pytest.raises(RiskError, match=f"line {len(LINES) + 1}: .* pasted twice"):
        read(LINES * 2)
    with pytest.raises(RiskError, match="pasted twice"):
        read(LINES[::-1] * 2)


@pytest.mark.parametrize(
    ("start", "end"), [(2, 9), (9, 13), (2, 13), (6, 8), (13, 20), (9, 22), (12, 16)]
)
@pytest.mark.parametrize("has_rounds", [True, False])
def test_pieces_that_overlap_are_refused(start, end, has_rounds):
    lines = [*LINES[:end], *LINES[start:]]
    with pytest.raises(RiskError, match=r"line \d+: .* pasted twice"):
        read(line for line in lines if has_rounds or not line.startswith("Round"))


@pytest.mark.parametrize(
    "lines",
    [
        [*LINES[:11], *LINES[9:]],
        [*LINES[:10], *LINES[9:]],
        [*LINES[:5], *LINES[2:]],
        [*LINES[:12], *LINES[9:11], *LINES[12:]],
        [*LINES[:9], *LINES[10:]],
    ],
    ids=["and paid twice", "and paid once", "with a bonus", "after placing", "never"],
)
def test_a_turn_is_one_turn_however_often_it_is_started(lines):
    assert read(lines) == CLEAN


def test_a_simultaneous_turn_that_is_started_twice_is_one_turn():
    lines = (SAMPLES / "log-simultaneous.txt").read_text().splitlines()
    assert read([*lines[:6], *lines[2:]]) == read(lines)
