"""`plot()`, on a figure of its own and on the caller's axes."""

import io

import matplotlib
import pytest
from matplotlib.figure import Figure

from riskodds import (
    RiskError,
    RiskWarning,
    advise,
    armies_needed,
    battle,
    battle_luck,
    campaign,
    die_odds,
    roll_odds,
    win_table,
)


def test_a_figure_shows_itself_and_changes_no_setting():
    before = dict(matplotlib.rcParams)
    figure = campaign(4, ["$a^$=1"]).plot()
    assert figure._repr_png_().startswith(b"\x89PNG")
    assert figure.axes[0].get_title() == "$a^$\n1 defender"
    assert dict(matplotlib.rcParams) == before


@pytest.mark.parametrize(
    ("result", "title"),
    [
        (battle(4, 3), "4 v 3: the attacker wins 47.0%\nExpected losses"),
        (battle_luck(7, 4, 5, 0), "7 v 4 ended at 5 v 0"),
        (campaign(4, ["$a^$=1"]), "The chance that"),
        (roll_odds(), "One roll"),
        (win_table([2, 3], [1, 2]), "Chance of conquest"),
        (advise(11, 10), "11 v 10: roll"),
    ],
    ids=range(6),
)
def test_given_axes_are_drawn_on_and_the_rest_is_left_alone(result, title):
    figure = Figure(figsize=(12, 4))
    mine, lent = figure.subfigures(1, 1).subplots(1, 2)
    assert result.plot(ax=lent) is figure
    assert lent.get_title().startswith(title)
    assert (lent.has_data(), mine.has_data()) == (True, False)
    assert (figure.get_suptitle(), figure.legends, *figure.get_size_inches()) == ("", [], 12, 4)
    lent.title.get_window_extent()  # This would fail on a name that was taken for mathematics.


def test_panels_divide_one_axes_or_take_one_each():
    odds, host, several = campaign(9, [1, 2, 3]), Figure().subplots(), Figure().subplots(1, 3)
    odds.plot(ax=host)
    odds.plot(ax=several)
    for panels in host.child_axes, several:
        assert [axes.get_title()[:7] for axes in panels] == ["Stage 1", "Stage 2", "Stage 3"]
    boxes = [axes.get_axes_locator()(axes, None) for axes in host.child_axes]
    assert [box.count_overlaps(boxes) for box in boxes] == [1, 1, 1]


def test_numbers_too_small_to_read_give_way_to_a_scale():
    axes = Figure(figsize=(4, 3)).subplots()
    figure = win_table(range(2, 31), range(1, 21)).plot(ax=axes)
    assert (len(axes.texts), len(figure.axes)) == (0, 2)


def test_refusals(monkeypatch):
    with pytest.raises(RiskError, match=r"Needs has no plot.*Battle"):
        armies_needed(3).plot()
    with pytest.raises(RiskError, match="has 2 panels, and ax has 3"):
        die_odds().plot(ax=Figure().subplots(3))
    for wrong in Figure(), [], "left":
        with pytest.raises(RiskError, match="ax must be"):
            battle(2, 1).plot(ax=wrong)
    monkeypatch.setattr("riskodds._report.plots.find_spec", lambda name: None)
    with pytest.raises(RiskError, match="pip install matplotlib"):
        battle(2, 1).plot()


def test_letters_that_the_font_lacks_are_named_once(risk, tmp_path):
    with pytest.warns(RiskWarning, match='font lacks "王"') as warned:
        campaign(4, ["Höhe 王=1"]).plot().savefig(io.BytesIO())
    assert len(warned) == 1
    assert (
        'Warning: The plot\'s font lacks "王"' in risk("path 4 王=1 --plot", tmp_path / "a.svg").err
    )


def test_a_second_font_may_have_the_letters():
    odds = campaign(4, ["\N{CIRCLED LATIN CAPITAL LETTER A}=1"])
    with pytest.warns(RiskWarning, match="font lacks"):
        odds.plot()
    with matplotlib.rc_context({"font.family": ["DejaVu Sans", "STIXGeneral"]}):
        odds.plot()
