"""What `--plot` draws is the result."""

from itertools import accumulate

import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from pytest import approx

from riskodds import (
    Rules,
    Scenario,
    Tactics,
    advise,
    battle,
    campaign,
    die_odds,
    game_luck,
    load_map,
    roll_odds,
    scenario_link,
    threats,
    win_table,
)
from riskodds._report.plots.theme import AMBER, GRAY, GREEN, RED


@pytest.fixture
def plot(risk, tmp_path, monkeypatch):
    """Runs a command with `--plot`, and gives the figure that it saved."""
    saved, save = [], Figure.savefig

    def keep(figure, *args, **options):
        saved.append(figure)
        save(figure, *args, **options)

    def figure_of(line, *more):
        ran = risk(line, *more, "--plot", tmp_path / "plot.svg")
        assert (ran.status, ran.out) == (0, risk(line, *more).out)
        return saved.pop()

    monkeypatch.setattr(Figure, "savefig", keep)
    return figure_of


def title(figure):
    return " ".join(figure.get_suptitle().split())


def words(texts):
    return [text.get_text() for text in texts if text.get_text()]


def heights(bars):
    return [bar.get_height() for bar in bars]


def colours(patches):
    return [to_hex(patch.get_facecolor()) for patch in patches]


def key(figure):
    (legend,) = figure.legends
    return dict(zip(words(legend.texts), colours(legend.legend_handles), strict=True))


@pytest.mark.parametrize(
    ("suffix", "mark"), [("png", b"\x89PNG"), ("svg", b"<svg"), ("PDF", b"/Count 1")]
)
def test_the_name_chooses_the_kind_of_file(risk, tmp_path, suffix, mark):
    risk("table --attackers 2-3 --defenders 1-2 --plot", tmp_path / f"crib.{suffix}")
    assert mark in (tmp_path / f"crib.{suffix}").read_bytes()


def test_a_battle_has_a_bar_for_each_ending(plot):
    odds, figure = battle(4, 3), plot("4 3")
    (axes,) = figure.axes
    assert title(figure) == f"4 v 3: the attacker wins {odds.win:.1%}"
    assert axes.get_title() == (
        f"Expected losses: attacker {odds.mean_attacker_losses:.2f}, "
        f"defender {odds.mean_defender_losses:.2f}"
    )
    assert heights(axes.patches) == approx([end.chance for end in odds.outcomes][::-1])
    assert words(axes.get_xticklabels()) == ["3", "2", "1", "2", "3", "4"]
    assert colours(axes.patches) == [RED] * 3 + [GREEN] * 3
    assert axes.yaxis.get_major_formatter()(0.25) == "25%"
    assert key(figure) == {
        "Defender wins, with this many left": RED,
        "Attacker wins, with this many left": GREEN,
    }


def test_a_battle_called_off_is_not_drawn_as_a_defeat(plot):
    odds, figure = battle(6, 2, tactics=Tactics(attack_while="5+")), plot("6 2 --while 5+")
    (axes,) = figure.axes
    worst_first = list(odds.outcomes)[::-1]
    assert "while 5+" in title(figure)
    assert colours(axes.patches) == [GREEN if end.won else AMBER for end in worst_first]
    assert words(axes.get_xticklabels())[:2] == ["4 v 2", "4 v 1"]
    assert key(figure)["Called off, with these left"] == AMBER


def test_a_large_battle_has_few_bars_that_hold_every_ending(plot):
    bars = plot("300 340").axes[0].patches
    won = [bar for bar, colour in zip(bars, colours(bars), strict=True) if colour == GREEN]
    assert len(bars) <= 60
    assert sum(heights(bars)) == approx(1)
    assert sum(heights(won)) == approx(battle(300, 340).win)


def test_a_path_has_a_ring_for_each_stage(plot):
    steps = ["$a^$=1", "王=2:bunker", "1", "1", "1", "1"]
    odds, figure = campaign(12, steps), plot("path 12", *steps)
    assert f"is {odds.win:.1%}" in title(figure)
    assert figure.axes[0].get_title() == "$a^$\n1 defender"
    assert figure.axes[1].get_title().startswith("王")
    assert figure.axes[1].get_title().endswith("\n2 defenders")
    for axes, stage in zip(figure.axes[:6], odds.stages, strict=True):
        shares = [(wedge.theta2 - wedge.theta1) / 360 for wedge in axes.patches]
        chances = [end.chance for end in stage.outcomes]
        assert shares == approx([*chances, stage.unreached], abs=1e-6)
        assert colours(axes.patches) == [*(GREEN if e.won else RED for e in stage.outcomes), GRAY]
    assert [words(axes.texts) for axes in figure.axes[1:6]] == [
        [f"{stage.conquered:.1%}"] for stage in odds.stages[1:]
    ]
    assert len(figure.axes) == 6
    assert list(key(figure).values()) == [GREEN, RED, GRAY]


def test_a_path_s_last_ring_shows_the_chance_of_its_until(plot):
    odds, figure = campaign(12, [3, 4], tactics=Tactics(until=2)), plot("path 12 3 4 --until 2")
    last = figure.axes[1]
    shares = [(wedge.theta2 - wedge.theta1) / 360 for wedge in last.patches]
    assert (colours(last.patches), shares[0]) == ([AMBER, RED, GRAY], approx(odds.reached))
    assert words(last.texts) == [f"{odds.reached:.1%}"]


def test_each_roll_is_a_row_of_its_outcomes(plot):
    rolls, figure = roll_odds(rules=Rules(modifiers=["capital"])).rolls, plot("-s --with capital")
    (axes,) = figure.axes
    expected = [
        (row, sum(before.chance for before in roll.outcomes[:index]), outcome.chance)
        for row, roll in enumerate(rolls)
        for index, outcome in enumerate(roll.outcomes)
    ]
    drawn = [(bar.get_center()[1], bar.get_x(), bar.get_width()) for bar in axes.patches]
    assert np.array(drawn) == approx(np.array(expected))
    assert title(figure).startswith("One roll")
    assert "capital" in title(figure)
    assert words(axes.get_yticklabels()) == [f"{r.attack_dice} v {r.defend_dice}" for r in rolls]
    assert colours(axes.patches)[-2:] == [GREEN, RED]
    assert words(axes.texts)[-2:] == ["41.7%\n0 : 1", "58.3%\n1 : 0"]


def test_each_pair_of_dice_has_both_sides_faces(plot):
    ranks, figure = die_odds().ranks, plot("dice")
    assert title(figure) == "Die against die"
    assert [axes.get_title() for axes in figure.axes] == [
        "Highest die: the attacker wins 47.16%",
        "Second-highest die: the attacker wins 60.75%",
    ]
    assert key(figure) == {"Attacker": GREEN, "Defender": RED}
    for axes, rank in zip(figure.axes, ranks, strict=True):
        attack, defend = axes.containers
        assert heights(attack) == approx([n / 216 for n in rank.attack_counts])
        assert heights(defend) == approx([n / 36 for n in rank.defend_counts])
        assert colours(axes.patches) == [GREEN] * 6 + [RED] * 6
        assert [round(bar.get_center()[0]) for bar in axes.patches] == [1, 2, 3, 4, 5, 6] * 2


def test_a_small_table_is_shaded_and_numbered(plot):
    wins = win_table(range(2, 6), range(1, 4)).wins
    figure = plot("table --attackers 2-5 --defenders 1-3")
    (axes,) = figure.axes
    assert title(figure) == "Chance of conquest in percent"
    assert axes.images[0].get_array().tolist() == wins.tolist()
    assert axes.images[0].get_clim() == (0, 1)
    assert {text.get_position(): text.get_text() for text in axes.texts} == {
        (column, row): f"{100 * win:.0f}" for (row, column), win in np.ndenumerate(wins)
    }
    assert (axes.get_xlabel(), words(axes.get_xticklabels())) == ("Defenders", ["1", "2", "3"])
    assert axes.get_ylabel().startswith("Attackers")
    assert words(axes.get_yticklabels()) == ["2", "3", "4", "5"]


def test_a_large_table_has_a_scale_in_place_of_numbers(plot):
    axes, scale = plot("table --attackers 2-61 --defenders 1-40").axes
    assert (
        axes.images[0].get_array().tolist() == win_table(range(2, 62), range(1, 41)).wins.tolist()
    )
    assert words(axes.texts) == []
    assert words(axes.get_yticklabels()) == [str(row + 2) for row in axes.get_yticks()]
    assert scale.get_ylim() == (0, 1)


def test_advice_colours_each_battle_by_its_best_move(plot):
    figure = plot("advise 11 10")
    (axes,) = figure.axes
    (image,) = axes.images
    assert title(figure) == "11 v 10: roll once by hand, then ask again."
    assert axes.lines[0].get_xydata().tolist() == [[10, 11]]
    assert (axes.texts[0].get_text(), axes.texts[0].xy) == ("You are here", (10, 11))
    assert (image.origin, list(image.get_extent())) == ("lower", [0.5, 20.5, 1.5, 20.5])
    shades, seen = image.to_rgba(image.get_array()), set()
    for attackers in range(2, 21):
        advice = advise(attackers, 10)
        blitz = "Blitz, and it is certain" if advice.win_blitz == 1 else "Blitz"
        move = "Roll by hand" if advice.move == "roll" else blitz
        assert to_hex(shades[attackers - 2, 10 - 1]) == key(figure)[move], attackers
        seen.add(move)
    assert seen == set(key(figure))


@pytest.mark.parametrize(("ending", "left"), [("5 0", (5, 0)), ("1 2", (1, 2))])
def test_a_battles_luck_points_at_what_happened(plot, ending, left):
    worst_first, figure = list(battle(7, 4).outcomes)[::-1], plot(f"luck 7 4 {ending}")
    (axes,) = figure.axes
    bar = [(end.attackers_left, end.defenders_left) for end in worst_first].index(left)
    assert title(figure).startswith("7 v 4 ended at {} v {}".format(*left))
    assert f"percentile {worst_first[bar].percentile:.2f}" in title(figure)
    assert heights(axes.patches) == approx([end.chance for end in worst_first])
    assert words(axes.texts) == ["What happened"]
    assert axes.texts[0].xy == approx((bar, worst_first[bar].chance))


def test_a_games_luck_has_a_line_for_each_player(plot):
    figure, luck = plot("luck examples/game-log.csv"), game_luck("examples/game-log.csv")
    (axes,) = figure.axes
    players = sorted(luck.players, key=lambda player: -player.luck)
    assert title(figure).startswith(f"Over {len(luck.battles)} battles")
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("Battle", "Luck so far, in armies")
    assert words(axes.get_legend().texts) == [f"{p.name} {p.luck:+.1f}" for p in players]
    for line, player in zip(axes.lines[:-1], players, strict=True):
        gains = {
            number: fight.luck if fight.attacker == player.name else -fight.luck
            for number, fight in enumerate(luck.battles, start=1)
            if player.name in (fight.attacker, fight.defender)
        }
        assert list(line.get_xdata()) == [0, *gains, len(luck.battles)]
        assert list(line.get_ydata()) == approx([0, *accumulate(gains.values()), player.luck])


def test_a_crowded_game_shows_the_luckiest_and_the_unluckiest(plot, tmp_path):
    log = tmp_path / "log.csv"
    rows = [f"a{n},d{n},{n + 1},{n},{n + 1},0" for n in range(1, 8)]
    header = "attacker,defender,attackers,defenders,attackers_left,defenders_left"
    log.write_text("\n".join([header, *rows]))
    ranked = sorted((player.luck for player in game_luck(log).players), reverse=True)
    ends = [line.get_ydata()[-1] for line in plot("luck", log).axes[0].lines[:-1]]
    assert ends == approx(ranked[:6] + ranked[-6:])


def test_an_opponent_s_win_and_a_capital_lead_the_threats(plot):
    held = {land.name: {"blocked": True} for land in load_map().territories} | {
        "Siam": {"owner": "red", "armies": 9, "modifiers": ["capital"]},
        "Indonesia": {"owner": "me", "armies": 2, "modifiers": ["capital"]},
    }
    held["Peru"] = {"owner": "me", "armies": 1}
    (axes,) = plot("threats --player me", scenario_link(Scenario(held))).axes
    ticks = axes.get_yticklabels()[:2]
    assert words(ticks) == ["The game lost", "Indonesia (2)"]
    assert [tick.get_fontweight() for tick in ticks] == ["bold", "bold"]


def test_threats_have_a_bar_for_the_worst_to_each_thing(plot):
    held = {"Siam": ("red", 6), "Indonesia": ("me", 8), "New Guinea": ("me", 1)}
    game = Scenario({n: {"owner": o, "armies": k} for n, (o, k) in held.items()}, cards={"red": 4})
    figure, found = plot("threats --player me", scenario_link(game)), threats(game, player="me")
    (axes,) = figure.axes
    assert title(figure) == "Threats to me next turn"
    assert words(axes.get_yticklabels()) == ["me eliminated", "Indonesia (8)", "New Guinea (1)"]
    assert [bar.get_width() for bar in axes.patches] == approx(
        [win for threat in found.threats for win in (threat.win_with_set, threat.win_without_set)]
    )
