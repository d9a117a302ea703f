import pytest
from playwright.sync_api import expect

from riskodds import campaign, game_luck
from riskodds._core.chances import percent
from tests.conftest import ROOT

either_screen = pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])


@either_screen
def test_quick_battle(visit, phone):
    def sees(attackers, *defenders):
        player.sees_chance(percent(campaign(attackers, defenders).win), "quick")

    def roll(name):
        player.page.locator("#quick-rolls").get_by_role("button", name=name).click()

    player = visit(phone=phone)
    player.tab("Quick battle").click()
    player.sees_chance("96.5%", "quick")
    player.page.locator("#quick-0").fill("11")
    player.reads("quick-blitz", "66.16%")
    player.reads("quick-needs", "24 for 99%")
    player.finds_it_accessible()

    player.page.locator("#quick-1").fill("3")
    player.button("Add a territory").click()
    player.page.keyboard.type("8")
    sees(11, 3, 8)
    roll("Defender loses 2")
    sees(11, 1, 8)
    roll("Attacker loses 1")
    sees(10, 1, 8)
    player.button("Take back a roll").click()
    sees(11, 1, 8)
    roll("Defender loses 1")
    sees(10, 8)
    player.reads("quick-luck", "11 v 3 ended at 11 v 0")
    player.page.reload()
    sees(10, 8)
    expect(player.button("Undo")).to_be_disabled()
    player.button("Take back a roll").click()
    sees(11, 1, 8)

    player.button("Remove the last").click()
    sees(11, 1)
    roll("Defender loses 1")
    player.reads("quick-sentence", "is taken")
    player.button("Add a territory").click()
    player.page.keyboard.type("4")
    sees(10, 4)


@either_screen
def test_dice(visit, phone):
    player = visit(phone=phone)
    player.tab("Dice").click()
    player.reads("dice-rolls", "2387/2797")
    player.reads("dice-ranks", "47.16%")
    player.finds_it_accessible()
    player.page.get_by_role("button", name="defend-high+1").click()
    expect(player.page.get_by_role("img", name="1,860 of 7,776")).to_be_visible()


@either_screen
def test_luck(visit, phone):
    player = visit(phone=phone)
    player.expects_refusals = True
    player.tab("Luck").click()
    player.page.get_by_role("button", name="Attacker wins by 8:").click()
    player.sees_chance("7.10", "luck")
    player.reads("luck-sentence", "6.38 armies below expectation")
    player.field("Attackers left").fill("22")
    player.reads("luck-sentence", "nobody gains armies")

    log = ROOT / "examples/game-log.csv"
    player.tab("Board").click()
    player.drop("game.csv", log.read_bytes())
    player.reads("luck-log", f"{game_luck(log).players[0].percentile:.2f}")
    player.finds_it_accessible()
    player.drop("game.csv", log.read_bytes() + b"Red,Blue,21,8,21,7,,\n")
    player.reads("luck-log", "game.csv: line 30: 21 v 8 cannot end at 21 v 7")
