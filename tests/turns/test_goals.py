from dataclasses import replace

from riskodds import Game, Scenario, best_plan, best_turn, turn_goals
from riskodds._advice.analysis.analysis import forget_analyses
from riskodds._core.progress import watching
from tests.turns.reference import map_of

HELD = {
    "P": ("me", 9),
    "Q": ("me", 4),
    "a": ("red", 3),
    "b": ("red", 2),
    "c": ("green", 1),
    "d": ("gray", 90),
    "e": ("neutral", 1),
    "f": ("far", 1),
}
LANDS = dict(
    zip(HELD, ["Home", "Home", "Red", "Red", "Mixed", "Mixed", "Idle", "Island"], strict=True)
)
GAME = Scenario(
    {name: {"owner": owner, "armies": armies} for name, (owner, armies) in HELD.items()},
    map=map_of(HELD, ["PQ", "Pa", "Qa", "ab", "Qc", "cd", "de"], LANDS.get),
    cards={"me": 3, "red": 4, "green": 1},
    game=Game(sets_traded=4),
)


def test_every_goal_is_listed_with_what_it_gains():
    forget_analyses()
    seen = []
    with watching(seen.append):
        table = turn_goals(GAME, player="me")
    rows = {(row.kind, row.name): row for row in table.goals}
    assert set(rows) == {
        *(("eliminate", name) for name in ("red", "green", "gray", "far")),
        *(("continent", name) for name in ("Red", "Mixed", "Idle", "Island")),
        *(("break", name) for name in ("Red", "Island")),
        ("card", "c"),
    }
    # A sweep is searched too, and is counted with the goals.
    assert (table.income, table.new_armies, seen[11]) == (5, 5, "Goal 12 of 12")
    estimates = [row.estimate or 0 for row in table.goals]
    assert estimates == sorted(estimates, reverse=True)
    gains = {key: (row.bonus, row.cards, row.forced_trade) for key, row in rows.items()}
    assert (gains["eliminate", "red"], gains["eliminate", "green"]) == ((0, 4, 12), (0, 1, 0))
    assert (gains["break", "Red"], gains["card", "c"]) == ((2, 0, 0), (0, 1, 0))
    assert (
        {key for key, row in rows.items() if row.impossible}
        == {key for key, row in rows.items() if row.win == 0}
        == {("eliminate", "far"), ("continent", "Island"), ("break", "Island")}
    )

    kill = rows["eliminate", "red"].win
    assert kill >= best_plan(GAME, player="me", eliminate="red", reinforce=5).win
    assert kill == best_turn(GAME, player="me", eliminate="red").win


def test_the_text_leads_with_the_useful_and_folds_the_rest():
    text = " ".join(str(turn_goals(GAME, player="me")).split())
    assert "4 cards, forcing a trade for at least 12" in text
    assert text.index("Eliminate red") < text.index("Win a card at c") < text.index("under 5%")
    assert "Island" not in text
    assert "with --eliminate red" in text


def test_a_sure_set_is_traded_first():
    table = turn_goals(replace(GAME, cards={"me": 5, "red": 4}), player="me")
    assert (table.new_armies, table.goals[0].forced_trade) == (5 + 12, 15)
    assert turn_goals(GAME, player="me", reinforce=0).new_armies == 0
