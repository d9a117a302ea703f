"""Each kind of sentence in a `why`, against the facts that it states."""

import re
from dataclasses import replace
from random import Random

import pytest
from pytest import approx

from riskodds import Continent, Game, Holding, Map, Scenario, Territory, best_turn, threats
from riskodds._advice.analysis.analysis import analysis_of
from riskodds._advice.analysis.candidate import PlanForGoal, judged
from riskodds._advice.analysis.purposes import usual_purpose_of
from riskodds._advice.analysis.reasons import Consequences, why
from riskodds._board.goals import Goal
from riskodds._core.places import unmarked
from riskodds._search.attack_lists import ROLL
from riskodds._search.estimate_scorer import EstimateScorer
from riskodds._search.turn_plans import PlannedOrder, TurnPlan

CONTINENTS = {"Home": (["Hall", "Door"], 2), "Farm": (["Barn", "Field"], 5), "Isle": (["Reef"], 3)}
BORDERS = [
    *("Hall-Door", "Door-Road", "Door-Camp", "Road-Barn", "Barn-Field", "Door-Reef"),
    *("Camp-Field", "Road-Hut", "Hut-Cave", "Cave-Field"),
]
CARDS = {"green": 2, "gray": 1}
HOLDINGS = {
    "Hall": ("me", 1),
    "Door": ("me", 30),
    "Camp": ("red", 12),
    "Barn": ("red", 2),
    "Field": ("red", 9),
    "Road": ("green", 1),
    "Hut": ("green", 1),
    "Cave": ("green", 1),
    "Reef": ("gray", 1),
}


def board(capitals=(), win_by="world", cards=CARDS, **changed):
    """My stack at the door of Home faces red's at Camp. Nobody fortifies, so a march costs."""
    homes = {land: name for name, (members, _) in CONTINENTS.items() for land in members}
    pairs = [set(border.split("-")) for border in BORDERS]
    territories = [
        Territory(land, homes.get(land, "Wild"), [min(p - {land}) for p in pairs if land in p])
        for land in HOLDINGS
    ]
    continents = [Continent(name, bonus) for name, (_, bonus) in CONTINENTS.items()]
    holdings = {
        land: Holding(owner, armies, ["capital"] if land in capitals else [])
        for land, (owner, armies) in (HOLDINGS | changed).items()
    }
    return Scenario(
        holdings,
        map=Map(territories, [*continents, Continent("Wild", 0)]),
        cards=cards,
        game=Game(fortify="none", win_by=win_by),
    )


def candidate_for(scenario, goal):
    analysis = analysis_of(scenario, "me", effort=0.1)
    return analysis.candidates_for(goal)[0] if goal else analysis.no_attack


def reasons(scenario, goal, other_goal):
    """Return why the turn for one goal differs from that for another. None is no attack."""
    turn, other = (Consequences(candidate_for(scenario, aim), 1) for aim in (goal, other_goal))
    return unmarked(why(turn, other))


def figures_in(pattern, text):
    found = re.search(pattern.replace("#", r"[<>]?([\d.]+)"), text)
    assert found, text
    return [float(number) for number in found.groups()]


def threat_after(scenario, goal, kind, name, player="me"):
    """Return the worst such threat that `threats` finds after the turn, in points."""
    end = scenario.with_position(candidate_for(scenario, goal).typical_end)
    found = threats(end, player=player, effort=0.3).threats
    alike = [threat for threat in found if (threat.kind, threat.name) == (kind, name)]
    return 100 * max((threat.win for threat in alike), default=0)


def after_success(scenario, **goal):
    """Play the goal's turn through the referee until it works. Return the states around it."""
    turn = best_turn(scenario, player="me", effort=0.1, **goal)
    start = scenario.state("me")
    for seed in range(20):
        state, dice = start, Random(seed)
        while state.player == "me" and not state.winner:
            state = state.play(turn.next_move(state), dice)
        if turn.planned_goal.is_met(start.position, state.position, "me"):
            return start, state
    pytest.fail("It never worked.")


def cards_held(state, player):
    hand = state.position.cards(player)
    return hand if isinstance(hand, int) else len(hand)


def test_a_card():
    assert reasons(board(), Goal(card=True), None).startswith("If it works, it earns a card.")
    start, end = after_success(board(), card=True)
    assert cards_held(end, "me") == cards_held(start, "me") + 1


def test_an_alternative_does_not_claim_the_card_as_its_own():
    goals = Goal(territories=("Road",)), Goal(continents=("Isle",))
    alternative, advised = (candidate_for(board(), goal) for goal in goals)
    other = Consequences(advised, 1, is_advised=True)
    words = why(Consequences(alternative, 1), other, with_threats=False)
    assert "earns a card, as the advised turn does." in words


def test_a_turn_for_a_card_names_the_bonus_that_it_usually_takes():
    scenario = board(Road=("green", 40), Camp=("red", 40))
    turn = Consequences(candidate_for(scenario, Goal(card=True)), 1)
    turn.candidate = replace(turn.candidate, goal=Goal(card=True))
    (sentence,) = turn.gains_beyond_the_goal()
    assert unmarked(sentence) == "In all it typically takes 1 territory, completing Isle."
    assert "Isle" in turn.candidate.typical_end.continents("me")


def test_no_card_is_promised_where_none_can_be_earned():
    no_cards = replace(board(), cards={}, game=Game(sets="none"))
    earned = replace(board(), turn={"player": "me", "phase": "attack", "conquered": True})
    for scenario in (no_cards, earned):
        assert "earns a card" not in reasons(scenario, Goal(territories=("Road",)), None)


def test_a_kill_and_a_bonus_taken():
    said = reasons(board(), Goal(victims=("gray",)), Goal(territories=("Road",)))
    assert "eliminates gray, for 1 card, and takes Isle, worth 3 armies a turn." in said
    start, end = after_success(board(), eliminate="gray")
    assert "gray" not in end.position.players
    assert cards_held(end, "me") == 1 + 1  # The second is for the conquest.
    assert end.position.income("me") - start.position.income("me") == 3


def test_a_bonus_denied():
    said = reasons(board(), Goal(broken="Farm"), Goal(territories=("Road",)))
    assert "it denies red 5 armies a turn from Farm." in said
    start, end = after_success(board(), break_continent="Farm")
    assert start.position.income("red") - end.position.income("red") == 5


def test_a_capital_taken_and_a_win():
    scenario = board(capitals=["Hall", "Road", "Barn"], win_by="capitals")
    assert "it takes the capital Road" in reasons(scenario, Goal(territories=("Road",)), None)
    both = Goal(territories=("Road", "Barn"))
    assert reasons(scenario, both, None).startswith("If it works, it wins the game.")
    assert after_success(scenario, take="Road,Barn")[1].winner == "me"


def test_a_win_passed_up():
    scenario = board(capitals=["Hall", "Road", "Barn"], win_by="capitals")
    said = reasons(scenario, None, Goal(territories=("Road", "Barn")))
    (chance,) = figures_in(r"It passes up a chance of #% to win the game now\.", said)
    turn = best_turn(scenario, player="me", take="Road,Barn", effort=0.1)
    assert chance == approx(100 * turn.win, abs=0.1)


def test_only_a_certain_gain_is_stated_flatly():
    scenario = board(cards={}, Reef=(None, 0))
    assert reasons(scenario, Goal(continents=("Isle",)), None).startswith("It takes Isle")


def test_what_is_taken_beyond_the_goal():
    whole = candidate_for(board(), Goal(continents=("Farm",)))
    first_conquest = board().position.setup.names[whole.plan.orders[0].target]
    headed = replace(whole, goal=Goal(territories=(first_conquest,)), orders_for_goal=1)
    said = unmarked(why(Consequences(headed, 1), None))
    (taken,) = figures_in(r"In all it typically takes # territories, completing Farm\.", said)
    start, end = after_success(board(), continent="Farm")
    assert taken == len(end.position.territories("me")) - len(start.position.territories("me"))


def test_a_threat_opened_and_the_same_threat_closed():
    scenario, march = board(), Goal(continents=("Farm",))
    opened = reasons(scenario, march, None)
    (chance,) = figures_in(r"It lets \w+ break Home \(#%[^)]*\)\.", opened)
    assert chance == approx(threat_after(scenario, march, "break", "Home"), abs=2)
    (risk,) = figures_in(r"Home stays safe \(#% risk\)\.", reasons(scenario, None, march))
    assert risk == approx(threat_after(scenario, None, "break", "Home"), abs=2)
    assert risk <= 15 < 30 <= chance


def test_a_threat_that_is_only_smaller():
    scenario = board(cards={}, Door=("me", 17), Camp=("red", 14), Field=("red", 3))
    march = Goal(continents=("Farm",))
    said = reasons(scenario, None, march)
    larger, smaller = figures_in(r"it cuts anyone's chance to break Home from #% to #%\.", said)
    assert smaller == approx(threat_after(scenario, None, "break", "Home"), abs=2)
    assert larger == approx(threat_after(scenario, march, "break", "Home"), abs=2)


def test_a_smaller_threat_says_when_it_counts_sets():
    scenario = board(cards={"red": 3}, Door=("me", 17), Camp=("red", 12), Field=("red", 3))
    said = reasons(scenario, None, Goal(continents=("Farm",)))
    _, smaller = figures_in(r"Home from #% to #%, counting the sets that they may hold\.", said)
    assert smaller == approx(threat_after(scenario, None, "break", "Home"), abs=2)


def test_a_life_kept():
    scenario = board(cards={}, Camp=("red", 12), Field=("red", 1), Reef=("neutral", 29))
    gamble = Goal(territories=("Reef",))
    said = reasons(scenario, None, gamble)
    (risk,) = figures_in(r"It keeps me from being eliminated \(#% risk\)\.", said)
    assert risk == approx(threat_after(scenario, None, "eliminate", "me"), abs=2)
    assert threat_after(scenario, gamble, "eliminate", "me") > risk


def test_an_opponents_win_shut_out():
    scenario = board(capitals=["Hall", "Field"], win_by="capitals")
    march = Goal(victims=("green",))
    (chance,) = figures_in(r"It lets red win the game \(#%\)", reasons(scenario, march, None))
    assert chance == approx(threat_after(scenario, march, "win", "capitals"), abs=2)
    (risk,) = figures_in(r"win for an opponent is then #%\.", reasons(scenario, None, march))
    assert risk == approx(threat_after(scenario, None, "win", "capitals"), abs=2)


def test_a_player_left_open():
    scenario, weakening = board(), Goal(territories=("Road", "Hut"))
    said = reasons(scenario, weakening, Goal(victims=("green",)))
    (chance,) = figures_in(r"leaves green open to be eliminated by red \(#%\), for 2 cards\.", said)
    assert chance == approx(threat_after(scenario, weakening, "eliminate", "green", "green"), abs=2)


def test_a_cost_where_nothing_else_differs():
    scenario = replace(board(Camp=("red", 2)), cards={}, game=Game(sets="none", fortify="none"))
    road, camp = Goal(territories=("Road",)), Goal(territories=("Camp",))
    losses = [
        best_turn(scenario, player="me", take=land, effort=0.1).mean_losses_if_won
        for land in ("Road", "Camp")
    ]

    def cost_words(goal, other_goal):
        turn, other = (Consequences(candidate_for(scenario, aim), 1) for aim in (goal, other_goal))
        return unmarked(why(turn, other, with_threats=False))

    pattern = r"When it works, it costs # armies on average, against # to take Camp\."
    assert figures_in(pattern, cost_words(road, camp)) == approx(losses, abs=0.051)
    pattern = r"It saves the # armies that it costs, on average, to take Road\."
    assert figures_in(pattern, cost_words(None, road)) == approx(losses[:1], abs=0.051)


def test_a_win_beyond_the_goal_is_not_promised_with_the_goals_chance():
    analysis = analysis_of(board(Door=("me", 90)), "me", effort=0.1)
    everyone = analysis.candidates_for(analysis.wins[0])[0]
    first_step = replace(everyone, goal=Goal(territories=(first_target(everyone),)))
    said = unmarked(why(Consequences(replace(first_step, orders_for_goal=1), 1), None))
    assert "wins the game" not in said
    assert "With what is left, it typically goes on to win the game." in said


def first_target(candidate):
    return candidate.opening.state.position.setup.names[candidate.plan.orders[0].target]


def test_a_bonus_is_called_typical_only_if_most_turns_take_it():
    def usual_continents(armies):
        whole = candidate_for(board(Door=("me", armies)), Goal(continents=("Farm",)))
        first_step = PlanForGoal(whole.plan, Goal(territories=(first_target(whole),)), 1, 0, 1)
        scorer = EstimateScorer(whole.battlefield, whole.valuation, conquered=False)
        return whole.win, usual_purpose_of(judged(whole.opening, scorer, first_step)).continents

    (long_shot, seldom), (likely, mostly) = usual_continents(6), usual_continents(20)
    assert long_shot < 0.4 < 0.6 < likely
    assert ("Farm" in seldom, "Farm" in mostly) == (False, True)


def test_an_order_that_no_army_could_reach_is_dropped():
    march = TurnPlan(orders=tuple(PlannedOrder(land, land + 1, ROLL) for land in range(3)))
    assert march.without_impossible_orders({0: 3}).orders == march.orders[:2]
    assert march._replace(placed=((0, 1),)).without_impossible_orders({0: 3}).orders == march.orders


def test_every_kill_is_named_even_if_the_other_turn_makes_it_too():
    said = reasons(board(), Goal(victims=("green", "gray")), Goal(victims=("green",)))
    assert "eliminates green, for 2 cards" in said
    assert "eliminates gray, for 1 card" in said
