"""The page plays a turn through the referee: trades, moving in, the card and the next player."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from riskodds import Game, Scenario, best_turn, load_scenario, scenario_link
from riskodds._core.chances import percent

ISLAND = Scenario(
    {
        "Siam": {"blocked": True},
        "Indonesia": {"owner": "blue", "armies": 6},
        "New Guinea": {"owner": "green", "armies": 1},
        "Western Australia": {"owner": "red", "armies": 18},
        "Eastern Australia": {"owner": "red", "armies": 2},
    },
    game=Game(sets_traded=5),
)
NO_SET = ["infantry", "infantry", "cavalry", "cavalry"]


def at_turn(visit, scenario, **options):
    player = visit(scenario_link(scenario), **options)
    player.tab("Turn").click()
    return player


def press(player, name):
    """The first button whose name starts so."""
    named = player.page.get_by_role("button", name=re.compile(f"^{name}"))
    player.reads_first(named.first).click()


def sees(player, text):
    expect(player.page.get_by_text(text).filter(visible=True).first).to_be_in_viewport()


def has_new_armies(player, armies):
    expect(player.field("New armies")).to_have_value("")
    expect(player.field("New armies")).to_have_attribute("placeholder", str(armies))


def saved(player):
    return load_scenario(player.download("Save the scenario"))


def kill_green(player):
    """With all 9 attackers left."""
    press(player, "Eliminate green(?![,:])")
    press(player, "I have placed them")
    press(player, "Taken, with attackers left: 9")
    sees(player, "New Guinea is taken. How many move in?")


@pytest.mark.parametrize(
    ("cards", "hands", "sets", "armies", "kept"),
    [
        (
            {"blue": NO_SET, "green": 2},
            ["inf inf cav cav ? ?"],
            ["inf inf inf, for 15"],
            15,
            "cav cav ?",
        ),
        (
            {"blue": NO_SET, "green": ["infantry", "cavalry", "wild", "unknown"]},
            ["inf inf inf cav cav cav wild ?", "cav cav cav wild ?"],
            ["inf inf inf, for 15", "cav cav cav, for 20"],
            35,
            "wild ?",
        ),
    ],
    ids=["one", "two"],
)
def test_a_kill_forces_trades(visit, cards, hands, sets, armies, kept):
    player = at_turn(visit, replace(ISLAND, cards=cards), phone=len(sets) == 2)
    kill_green(player)
    press(player, "Move in")
    for hand, offered in zip(hands, sets, strict=True):
        sees(player, f"With {len(hand.split())} cards, blue must trade a set.")
        expect(player.page.locator("#prompt input")).to_have_value(hand)
        expect(player.button("Keep the cards")).to_have_count(0)
        has_new_armies(player, armies)
        player.page.locator("#prompt select").select_option(label=offered)
        expect(player.button("Trade")).to_be_in_viewport()
        press(player, "Trade$")
    expect(player.page.locator("#prompt")).to_be_hidden()
    sees(player, f"Goals for blue, with {armies} new armies")

    now = saved(player)
    chance = best_turn(now.position, player="blue", eliminate="red", reinforce=armies).win
    assert chance > 0.5
    press(player, "Eliminate red")
    player.sees_chance(percent(chance, 2))
    expect(player.page.locator("#map .placed").first).to_be_in_viewport()
    player.tab("Set up").click()
    expect(player.field("Cards of blue")).to_have_value(kept)


def test_a_sweep_comes_first_and_shows_its_trade(visit):
    player = at_turn(visit, replace(ISLAND, cards={"blue": NO_SET, "green": 4}))
    expect(player.page.locator(".goals li").first).to_contain_text("Eliminate green, then red")
    press(player, "Eliminate green, then red")
    sees(player, "Otherwise trade cards for 35")
    expect(player.page.locator("#map .kill")).to_have_text(["green out", "red out"])
    expect(player.page.locator("#map .traded").first).to_be_in_viewport()
    player.finds_it_accessible()
    press(player, "I have placed them")
    press(player, "Taken, with attackers left: 9")
    sees(player, "for blue to eliminate red is")


def test_a_turn_from_the_last_conquest_to_the_next_player(visit):
    player = at_turn(visit, replace(ISLAND, order=["blue", "green", "red"]), phone=True)
    page = player.page
    kill_green(player)
    player.finds_it_accessible()
    player.field("Armies to move in").fill("2")
    player.expects_refusals = True
    press(player, "Move in")
    sees(player, "from 3 to 8 may move in")
    player.field("Armies to move in").fill("5")
    press(player, "Move in")
    expect(player.marker("Indonesia")).to_have_text("4")
    expect(player.marker("New Guinea")).to_have_text("5")

    page.select_option("#asker-player", "red")
    sees(player, "It is blue's turn.")
    page.select_option("#asker-player", "blue")
    sees(player, "Goals for blue, with 0 new armies")
    expect(page.get_by_role("button", name="Win a card")).to_have_count(0)

    press(player, "End turn")
    page.get_by_role("combobox", name="Fortify", exact=True).select_option("Indonesia")
    player.field("Armies to move").fill("2")
    page.get_by_role("radio", name="cavalry").check()
    player.finds_it_accessible()
    press(player, "End blue's turn")
    sees(player, "Goals for red, with 3 new armies")
    expect(player.marker("New Guinea")).to_have_text("7")
    expect(page.get_by_text("earned a card")).to_have_count(0)
    assert saved(player).cards == {"blue": ("cavalry",)}

    # Neither an attack nor a second move is offered, here or to whoever gets the link.
    page.select_option("#asker-player", "blue")
    page.get_by_text("with little chance").click()
    press(player, "Eliminate red")
    sees(player, "It is red's turn.")
    expect(page.locator(".orders")).to_be_visible()
    expect(page.locator("#turn-result .next")).to_have_count(0)
    player.tab("Threats").click()
    press(player, "Guard my life")
    friend = visit(scenario_link(saved(player)))
    sees(friend, "It is red's turn.")
    sees(friend, "This is the best guard found")
    expect(friend.page.get_by_role("button", name=re.compile("Make this|End turn"))).to_have_count(
        0
    )

    page.reload()
    for _ in range(4):
        player.button("Undo").click()
    press(player, "End turn")
    press(player, "End blue's turn")
    sees(player, "Goals for red")
    assert saved(player).cards == {"blue": 1}


def test_a_typed_figure_uses_up_the_set(visit):
    player = at_turn(visit, replace(ISLAND, cards={"blue": ["cavalry"] * 3 + ["infantry"]}))
    has_new_armies(player, 3 + 15)
    player.field("New armies").fill("20")
    press(player, "Eliminate red")
    sees(player, "First trade a set")
    press(player, "I have placed them")
    expect(player.marker("Indonesia")).to_have_text("26")
    has_new_armies(player, 0)
    press(player, "End turn")
    press(player, "End blue's turn")
    sees(player, "Goals for green")
    player.page.select_option("#asker-player", "blue")
    press(player, "Start blue's turn")
    sees(player, "Goals for blue, with 3 new armies")

    player.page.get_by_text("Trade or place in your own way").click()
    player.field("Armies to place").fill("2")
    press(player, "Place$")
    expect(player.marker("Indonesia")).to_have_text("28")
    has_new_armies(player, 1)


def test_a_turn_entered_by_hand_keeps_its_set_its_pay_and_its_card(visit):
    player = at_turn(visit, replace(ISLAND, cards={"blue": ["cavalry"] * 3}))
    player.page.get_by_text("Trade or place in your own way").click()
    expect(player.field("Armies to place")).to_have_value("3")
    press(player, "Place$")
    expect(player.marker("Indonesia")).to_have_text("9")
    press(player, "Eliminate green(?![,:])")
    press(player, "Taken, with attackers left: 9")
    press(player, "Move in")
    expect(player.marker("New Guinea")).to_have_text("8")

    player.types("indonesia 2")
    player.button("This is the board now").click()
    player.reads("mover-said", "on the game's record")
    going_on = saved(player)
    assert (going_on.turn.phase, going_on.cards) == ("attack", {"blue": ("cavalry",) * 3})
    player.field("Who is to move").select_option(label="blue's next turn")
    player.button("This is the board now").click()
    sees(player, "blue draws the card earned this turn, and holds 4 cards")
    assert saved(player).turn.phase is None


def test_the_order_and_the_turn_follow_edits_to_the_board(visit):
    player = visit(scenario_link(replace(ISLAND, turn={"player": "green"})))
    seats = player.page.locator("#seats li")
    player.button("Move red earlier").click()
    expect(seats).to_have_text(["blue", "red", "green"])
    expect(player.button("Move red earlier")).to_be_focused()
    player.types("new guinea yellow 4")
    expect(seats).to_have_text(["blue", "red", "yellow"])
    player.tab("Turn").click()
    sees(player, "It is yellow's turn.")
    now = saved(player)
    assert (now.order, now.turn.player) == (("blue", "red", "green", "yellow"), "yellow")
    player.button("Undo").click()
    player.tab("Turn").click()
    sees(player, "Goals for green")
