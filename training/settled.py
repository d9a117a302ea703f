"""Made-up boards that look like people's games, in which each player has settled in a home.

A random deal looks like no game that is under way. An estimate that has learned only from deals
misjudges the boards that people ask about.
"""

import math
from collections import Counter
from dataclasses import replace
from random import Random

from riskodds import Game, Map
from riskodds._board.hands import Hand, hand_of
from riskodds._board.holding import Holding
from riskodds._board.position import Position, position_of
from riskodds._board.setup import BoardSetup
from riskodds._board.territories import held_by
from riskodds._board.transitions import with_armies
from riskodds._dice.rules import CLASSIC, Rules
from riskodds._game.deck import deck_of
from riskodds._game.state import state_at
from riskodds.play import State, TurnSoFar, deal

Owners = dict[int, str]
"""Who holds each territory, by its number."""

_CLASSIC_TERRITORIES = 42
_FEWEST_MEAN_ARMIES, _MOST_MEAN_ARMIES = 12, 90
"""The range of a player's mean armies on the classic board."""
_LAND_LIMIT = 0.65
"""Every player holds less than this share of the map."""
_MOST_SETS_TRADED = 12
_HAND_SIZE_WEIGHTS = (4, 5, 5, 5, 4, 1)
"""How often a hand has no cards, one card, and so on, in proportion."""

_CHANCE_OF_WHOLE_HOME = 0.65
_CHANCE_OF_GIANT = 0.1
_CHANCE_OF_NEARLY_DEAD = 0.15
_CHANCE_OF_OUTPOST = 0.06
_CHANCE_OF_INLAND_ARMIES = 0.2
_CHANCE_OF_EXTRA_CAPITALS = 0.2
_CHANCE_OF_LOST_CAPITAL = 0.15
_CHANCE_OF_GUARDED_CAPITAL = 0.85
_CHANCE_OF_WHOLE_SHUFFLE = 0.4

_GIANT_GROWTH = 12
"""How many times faster than usual a giant grows."""


def settled_start(
    rng: Random,
    board: Map | None,
    seats: int,
    game: Game,
    *,
    capitals: bool,
    rules: Rules = CLASSIC,
) -> State:
    """Return a made-up game in progress, whose first player is about to move.

    The `board` is the classic one if it is None. The game's `sets_traded` is made up too.
    """
    dealt = deal(seats, seed=0, map=board, rules=rules, game=game)
    setup = dealt.position.setup
    players = rng.sample(dealt.order, seats)
    nearly_dead = None
    if seats > 2 and rng.random() < _CHANCE_OF_NEARLY_DEAD:
        nearly_dead = rng.choice(players)

    owners = _homes(rng, setup, players, nearly_dead)
    capital_sites = _capital_sites(rng, owners, players) if capitals else []
    _grow(rng, setup, owners, [player for player in players if player != nearly_dead])
    if capitals:
        capital_sites = _varied_capitals(rng, owners, capital_sites)

    lateness = rng.random()
    totals = _army_totals(rng, owners, players, lateness)
    if nearly_dead:
        totals[nearly_dead] = rng.randint(1, 8)
    holdings = {}
    for player in players:
        stacks = _stacks(rng, setup, owners, player, totals[player], capital_sites)
        for territory, armies in stacks.items():
            modifiers = ("capital",) if territory in capital_sites else ()
            holdings[setup.names[territory]] = Holding(player, armies, modifiers)

    hands: dict[str, Hand] = {}
    if game.sets != "none":
        hands = _hands(rng, dealt.position, players)
        sets_traded = round(_MOST_SETS_TRADED * lateness * rng.uniform(0.4, 1.1))
        game = replace(game, sets_traded=sets_traded)
    position = position_of(setup.map, setup.rules, game, holdings, hands)
    return state_at(position, players, TurnSoFar(players[0]))


def with_stacks_shuffled(state: State, player: str, rng: Random) -> State:
    """Return the state with some or all of the player's spare armies moved about their land.

    Such boards teach the estimate what a bad placing costs, which good play never shows it.
    """
    own = held_by(state.position, player)
    if not own:
        return state
    is_whole = rng.random() < _CHANCE_OF_WHOLE_SHUFFLE
    armies = list(state.position.armies_at)
    lifted = 0
    for territory in own:
        share = 1 if is_whole else rng.random() ** 2
        taken = round((armies[territory] - 1) * share)
        armies[territory] -= taken
        lifted += taken
    destinations = rng.sample(own, rng.randint(1, len(own)))
    for territory, added in _scattered(rng, lifted, destinations).items():
        armies[territory] += added
    return replace(state, position=with_armies(state.position, armies))


def _most_land(setup: BoardSetup) -> int:
    return math.ceil(_LAND_LIMIT * len(setup.names)) - 1


def _homes(rng: Random, setup: BoardSetup, players: list[str], nearly_dead: str | None) -> Owners:
    """Return most or all of a continent for each player, or one territory once those run out."""
    continents = [members for members in setup.continents.values() if members]
    # People prefer the small continents.
    continents.sort(key=lambda members: len(members) * rng.uniform(0.3, 1.7))
    owners: Owners = {}
    for seat, player in enumerate(rng.sample(players, len(players))):
        unclaimed = [territory for territory in range(len(setup.names)) if territory not in owners]
        home = continents[seat] if seat < len(continents) else (rng.choice(unclaimed),)
        size = len(home)
        if player == nearly_dead:
            size = min(size, rng.randint(1, 3))
        elif rng.random() > _CHANCE_OF_WHOLE_HOME:
            size -= rng.randint(1, 2)
        players_to_come = len(players) - seat - 1
        size = min(size, _most_land(setup), len(unclaimed) - players_to_come)
        owners.update(dict.fromkeys(rng.sample(home, max(size, 1)), player))
    return owners


def _grow(rng: Random, setup: BoardSetup, owners: Owners, players: list[str]) -> None:
    """Give out the rest of the map, as each player spreads at a pace of their own."""
    paces = {player: rng.lognormvariate(0, 0.5) for player in players}
    land_limit = min(len(setup.names) * rng.uniform(0.5, 0.58), _most_land(setup))
    if rng.random() < _CHANCE_OF_GIANT:
        paces[rng.choice(players)] *= _GIANT_GROWTH
        land_limit = _most_land(setup) * rng.uniform(0.9, 1)
    unclaimed = [territory for territory in range(len(setup.names)) if territory not in owners]
    while unclaimed:
        sizes = Counter(owners.values())
        growing = [player for player in players if sizes[player] < land_limit] or players
        frontiers: dict[str, list[int]] = {player: [] for player in growing}
        for territory in unclaimed:
            for entry in setup.entries[territory]:
                if owners.get(entry) in frontiers:
                    frontiers[owners[entry]].append(territory)
        spreading = [player for player in growing if frontiers[player]]
        if not spreading or rng.random() < _CHANCE_OF_OUTPOST:
            player = rng.choice(growing)
            territory = rng.choice(unclaimed)
        else:
            (player,) = rng.choices(spreading, [paces[name] for name in spreading])
            territory = rng.choice(frontiers[player])
        owners[territory] = player
        unclaimed.remove(territory)


def _land_of(owners: Owners, player: str) -> list[int]:
    return [territory for territory, owner in owners.items() if owner == player]


def _capital_sites(rng: Random, homes: Owners, players: list[str]) -> list[int]:
    return [rng.choice(_land_of(homes, player)) for player in players]


def _varied_capitals(rng: Random, owners: Owners, sites: list[int]) -> list[int]:
    """Return the capitals, now and then with one in an opponent's land, or with one or two more."""
    sites = rng.sample(sites, len(sites))
    others = [territory for territory in owners if territory not in sites]
    rng.shuffle(others)
    # Of two players, the one who took the other's capital would hold them all.
    if len(sites) > 2 and rng.random() < _CHANCE_OF_LOST_CAPITAL:
        foreign = [territory for territory in others if owners[territory] != owners[sites[0]]]
        if foreign:
            sites[0] = foreign[0]
            others.remove(foreign[0])
    if rng.random() < _CHANCE_OF_EXTRA_CAPITALS:
        sites.extend(others[: rng.randint(1, 2)])
    return sites


def _army_totals(
    rng: Random, owners: Owners, players: list[str], lateness: float
) -> dict[str, int]:
    """Return each player's armies, which grow with `lateness`, from 0 to 1, and with their land."""
    classic_mean = _FEWEST_MEAN_ARMIES * (_MOST_MEAN_ARMIES / _FEWEST_MEAN_ARMIES) ** lateness
    in_all = len(players) * classic_mean * len(owners) / _CLASSIC_TERRITORIES
    sizes = Counter(owners.values())
    weights = {name: math.sqrt(sizes[name]) * rng.lognormvariate(0, 0.3) for name in players}
    return {name: round(in_all * weights[name] / sum(weights.values())) for name in players}


def _stacks(
    rng: Random, setup: BoardSetup, owners: Owners, player: str, total: int, capitals: list[int]
) -> Counter[int]:
    """Return the armies on each of the player's territories, with at least a few to spare."""
    land = _land_of(owners, player)
    stacks = Counter(land)
    spare = max(total - len(land), len(land) // 3)
    for capital in capitals:
        if capital in land and rng.random() < _CHANCE_OF_GUARDED_CAPITAL:
            garrison = round(spare * rng.uniform(0.2, 0.6))
            stacks[capital] += max(garrison, 2)
            spare -= garrison

    front = [own for own in land if any(owners[entry] != player for entry in setup.entries[own])]
    inland = [own for own in land if own not in front]
    if inland and rng.random() < _CHANCE_OF_INLAND_ARMIES:
        misplaced = round(spare * rng.uniform(0.15, 0.7))
        stacks[rng.choice(inland)] += misplaced
        spare -= misplaced

    front = front or land
    doors = _doors(setup, land, front) or front
    one_stack = [rng.choice(rng.choice([doors, front]))]
    posts = rng.choice([doors, doors, one_stack, front, land])
    loose = round(spare * rng.uniform(0, 0.25))
    return stacks + _scattered(rng, loose, land) + _scattered(rng, spare - loose, posts)


def _doors(setup: BoardSetup, land: list[int], front: list[int]) -> list[int]:
    """Return the part of the front that is in, or just outside, a continent that is mostly held."""
    home: set[int] = set()
    for members in setup.continents.values():
        held = [member for member in members if member in land]
        if 3 * len(held) >= 2 * len(members):
            home.update(held)
    covered = home.difference(front)
    return [own for own in front if own in home or not covered.isdisjoint(setup.exits[own])]


def _scattered(rng: Random, armies: int, territories: list[int]) -> Counter[int]:
    """Return the armies shared unevenly among the territories."""
    weights = [rng.lognormvariate(0, 0.6) for _ in territories]
    return Counter(rng.choices(territories, weights, k=armies))


def _hands(rng: Random, dealt: Position, players: list[str]) -> dict[str, Hand]:
    """Return known cards for the players, drawn from the deck of a position that has no hands."""
    deck = list(Counter(deck_of(dealt)).elements())
    rng.shuffle(deck)
    hands = {}
    for player in players:
        (size,) = rng.choices(range(len(_HAND_SIZE_WEIGHTS)), _HAND_SIZE_WEIGHTS)
        cards, deck = deck[:size], deck[size:]
        if cards:
            hands[player] = hand_of(cards)
    return hands
