"""Whole turns, slowly and obviously: a replay of printed orders, and the best possible play."""

import random
from dataclasses import replace
from functools import cache

from riskodds import Continent, Map, Scenario, Tactics, Territory
from riskodds.play import Attack, Hold, MoveIn, Place, Trade
from tests import reference

ALL_OUT = Tactics()


def rules_for(scenario, target):
    rules = scenario.rules
    return replace(rules, modifiers=[*rules.modifiers, *scenario.holding(target).modifiers])


@cache
def one_roll(attackers, defenders, rules):
    """{(attacker's losses, defender's losses): chance}, or None if no roll can be made."""
    losses = reference.roll_at(attackers, defenders, rules, ALL_OUT)
    return {k: float(p) for k, p in losses.items()} or None


def could_take(attackers, defenders, rules):
    """Whether one roll could, if the defender threw all they may."""
    thrown = reference.dice_thrown(attackers, defenders, rules, ALL_OUT)
    return any(killed == defenders for _, killed in reference.roll(rules, *thrown))


def most_dice(rules):
    return reference.dice_thrown(99, 1, rules, ALL_OUT)[0]


@cache
def by_hand(attackers, defenders, rules, spare, stop_at=1):
    roll, ends = one_roll(attackers, defenders, rules), {}
    if not roll or attackers <= stop_at or (spare and could_take(attackers, defenders, rules)):
        return {(attackers, defenders): 1.0}
    for (lost, killed), chance in roll.items():
        after = by_hand(attackers - lost, defenders - killed, rules, spare, stop_at)
        for end, share in after.items():
            ends[end] = ends.get(end, 0) + chance * share
    return ends


def replay(scenario, turn, is_met):
    """The chance that following `turn`, as JSON, meets the goal, and the mean losses if it does.

    `is_met` is given the territories that the player holds.
    """
    player, names = turn["player"], [territory.name for territory in scenario.map.territories]
    held = {name: scenario.holding(name) for name in names}
    assert all(held[name].owner == player for name in turn["reinforce"])
    start = tuple(
        (one.owner == player, one.armies + turn["reinforce"].get(name, 0))
        for name, one in held.items()
    )

    def armies(state):
        return sum(count for is_mine, count in state if is_mine)

    def is_won(state):
        return is_met({name for name, (is_mine, _) in zip(names, state, strict=True) if is_mine})

    def is_out(victim, state):
        return all(state[at][0] for at, name in enumerate(names) if held[name].owner == victim)

    def traded(kill, state):
        assert sum(kill["reinforce"].values()) == kill["trade"]
        assert all(state[names.index(name)][0] for name in kill["reinforce"])
        more = (kill["reinforce"].get(name, 0) for name in names)
        return tuple((is_mine, n + new) for (is_mine, n), new in zip(state, more, strict=True))

    states, kills, gained = (
        {start: 1.0},
        list(turn["kills"]),
        sum(k["trade"] for k in turn["kills"]),
    )
    for index, order in enumerate(turn["orders"]):
        assert order["target"] in scenario.map.territory(order["source"]).borders
        if kills and kills[0]["next_order"] == index:
            kill = kills.pop(0)
            assert not any(map(is_won, states))
            assert not any(is_out(later["name"], state) for later in kills for state in states)
            states = {traded(kill, s): p for s, p in states.items() if is_out(kill["name"], s)}
        source, target, after = names.index(order["source"]), names.index(order["target"]), {}
        rules = rules_for(scenario, order["target"])
        for state, chance in states.items():
            (can_attack, attackers), (is_taken, defenders) = state[source], state[target]
            is_waiting = kills and is_out(kills[0]["name"], state)
            if (
                is_won(state)
                or is_waiting
                or not can_attack
                or attackers <= order["stop_at"]
                or is_taken
            ):
                after[state] = after.get(state, 0) + chance
                continue
            ends = by_hand(attackers, defenders, rules, order["spare"], order["stop_at"])
            if order["dice"] != "fair":
                assert (order["spare"], order["dice"]) == (False, scenario.rules.dice)
                ends = reference.balanced(ends)
            for (left, holding), share in ends.items():
                moved = 0 if holding else order["move_in"][str(left)]
                assert holding or min(most_dice(rules), left - 1) <= moved < left
                changed = list(state)
                changed[source], changed[target] = (
                    (True, left - moved),
                    (not holding, holding + moved),
                )
                after[tuple(changed)] = after.get(tuple(changed), 0) + chance * share
        states = after
    won = {state: chance for state, chance in states.items() if is_won(state)}
    losses = sum(chance * (armies(start) + gained - armies(state)) for state, chance in won.items())
    return sum(won.values()), losses / (sum(won.values()) or 1)


def followed(state, turn, rng):
    """The state once `turn`, as JSON, has been followed through the referee, up to its end."""
    if "move_in" in turn:
        state = state.play(MoveIn(turn["move_in"]))
    for _ in range(turn["sets"]):
        state = state.play(Trade())
    state = state.play(Hold()) if state.phase == "trade" else state
    kills, orders, index = list(turn["kills"]), turn["orders"], 0
    state = placed(state, turn["reinforce"])
    while index < len(orders) and state.phase == "attack":
        if kills and kills[0]["next_order"] == index:
            break  # They are still in.
        state, index = attacked(state, orders[index], rng), index + 1
        if kills and kills[0]["name"] not in state.position.players:
            while state.phase == "trade":
                state = state.play(Trade())
            assert state.to_place == kills[0]["trade"]
            state, index = placed(state, kills[0]["reinforce"]), kills.pop(0)["next_order"]
    return state


def placed(state, reinforce):
    for name, armies in reinforce.items():
        state = state.play(Place(name, armies))
    return state


def attacked(state, order, rng):
    source, target = order["source"], order["target"]
    while (source, target) in state.position.attacks(state.player) and state.phase == "attack":
        armies, rules = (
            map(state.position.armies, (source, target)),
            rules_for(state.position, target),
        )
        if order["spare"] and could_take(*armies, rules):
            break
        is_blitz = order["dice"] != "fair"
        is_by_hand = order["spare"] or (rules.dice != "fair" and not is_blitz)
        state = state.play(Attack(source, target, 1 if is_by_hand else None), rng)
    if state.phase == "move_in":
        state = state.play(MoveIn(order["move_in"][str(state.position.armies(source))]))
    return state


def best_possible(scenario, player, targets, *, any_one=False):
    """The chance of a player who chooses afresh before every roll, with fair dice.

    A state has the player's armies as they are, and the others' as negative.
    """
    names = [territory.name for territory in scenario.map.territories]
    links = [
        (names.index(territory.name), names.index(other), rules_for(scenario, other))
        for territory in scenario.map.territories
        for other in territory.borders
    ]
    goal = [names.index(name) for name in targets]
    exits = [[target for source, target, _ in links if source == at] for at in range(len(names))]

    def moved(state, source, target, staying, there):
        state = list(state)
        state[source], state[target] = staying, there
        # A stack with nothing left to attack may as well be one army.
        return tuple(
            1 if there > 0 and count > 1 and all(state[to] > 0 for to in exits[at]) else count
            for at, count in enumerate(state)
        )

    @cache
    def chance(state):
        if (any if any_one else all)(state[at] > 0 for at in goal):
            return 1.0
        best = 0.0
        for source, target, rules in links:
            if state[source] > 1 and state[target] <= 0:
                total, roll = 0.0, one_roll(state[source], -state[target], rules) or {(0, 0): 1}
                for (lost, killed), share in roll.items():
                    left, holding = state[source] - lost, state[target] + killed
                    choices = [0] if holding else range(min(most_dice(rules), left - 1), left)
                    total += share * max(
                        chance(moved(state, source, target, left - n, holding + n)) for n in choices
                    )
                best = max(best, total)
        return best

    held = map(scenario.holding, names)
    return chance(tuple(one.armies if one.owner == player else -one.armies for one in held))


def small_position(rng: random.Random, most_enemies=5):
    """2 or 3 stacks of 3 to 9 against 2 to 5 territories of 1 to 6, evenly matched."""
    while True:
        stacks = {name: rng.randint(3, 9) for name in "PQR"[: rng.randint(2, 3)]}
        enemies = {name: rng.randint(1, 6) for name in "abcde"[: rng.randint(2, most_enemies)]}
        strength = sum(stacks.values()) - len(stacks)
        if 0.8 <= strength / (sum(enemies.values()) + len(enemies) - 1) <= 1.25:
            break
    names = list(enemies)
    links = [(rng.choice(names[:index]), name) for index, name in enumerate(names) if index]
    links += [rng.sample(names, 2) for _ in range(rng.randint(0, 2))]
    links += [(stack, name) for stack in stacks for name in rng.sample(names, rng.randint(1, 2))]
    held = {name: {"owner": "me", "armies": armies} for name, armies in stacks.items()}
    held |= {name: {"owner": "foe", "armies": armies} for name, armies in enemies.items()}
    return Scenario(held, map=map_of(held, links))


def map_of(names, links, continent_of=lambda name: "all"):
    borders = {name: set() for name in names}
    for one, other in links:
        borders[one].add(other)
        borders[other].add(one)
    territories = [Territory(n, continent_of(n), tuple(sorted(b))) for n, b in borders.items()]
    continents = dict.fromkeys(territory.continent for territory in territories)
    return Map(tuple(territories), tuple(Continent(name, 2) for name in continents))
