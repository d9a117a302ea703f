"""Results cut down to what the page draws, with every number already worded."""

from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

from ..._board.position import Position
from ..._combat.campaign import Campaign, Stage
from ..._combat.outcomes import Outcome
from ..._core.chances import one_in, percent
from ..._report.groups import Group, grouped
from ..._report.path import STOPS, first_count, sentence, stops_short
from ..._report.places import place
from ..._report.words import expected_losses

_MOST_WEDGES = _MOST_BARS = 48


class Share(TypedDict):
    chance: float
    text: str


def share(chance: float, places: int = 1) -> Share:
    return Share(chance=chance, text=percent(chance, places))


def bars(outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
    """From the attacker's worst to best. `ending` is one that the bar stands for, if only one."""

    def bar(group: Group) -> dict[str, Any]:
        ends = group.spans["attackers_left"], group.spans["defenders_left"]
        return share(group.chance) | {
            "kind": group.kind,
            "tick": group.label[1],
            "label": " ".join(group.label),
            "ending": [low for low, _ in ends] if all(low == high for low, high in ends) else None,
        }

    return [bar(group) for group in reversed(grouped(outcomes, _MOST_BARS))]


def campaign_figures(campaign: Campaign) -> dict[str, Any]:
    return {
        "win": share(campaign.win if campaign.reached is None else campaign.reached),
        "sentence": with_modifiers_named(
            sentence(campaign), ((stage.name, stage.modifiers) for stage in campaign.stages)
        ),
        "counting": first_count(campaign),
        "losses": expected_losses(campaign.stages[-1].summary.overall),
        "stops": STOPS if stops_short(campaign) else "",
        "stages": list(map(_stage, campaign.stages)),
    }


def with_modifiers_named(text: str, places: Iterable[tuple[str, Sequence[str]]]) -> str:
    """`text`, and then the modifiers that stand on these territories, since they are counted."""
    named = [
        f"{place(name)} has {', '.join(modifiers)}." for name, modifiers in places if modifiers
    ]
    return " ".join([text, *dict.fromkeys(named)]).strip()


def _stage(stage: Stage) -> dict[str, Any]:
    wedges = [
        _wedge(g.kind, g.chance, _wedge_label(g)) for g in grouped(stage.outcomes, _MOST_WEDGES)
    ]
    if stage.unreached:
        wedges.append(_wedge("unreached", stage.unreached, "Never fights here"))
    return {
        "name": stage.name,
        "defenders": stage.defenders,
        "modifiers": stage.modifiers,
        "conquered": share(stage.conquered),
        "repelled": share(stage.repelled),
        "unreached": share(stage.unreached),
        "wedges": wedges,
    }


def _wedge(kind: str, chance: float, label: str) -> dict[str, Any]:
    finer = one_in(chance) if chance < 5e-4 else percent(chance, 4)
    return share(chance) | {"kind": kind, "label": label, "finer": finer}


def _wedge_label(group: Group) -> str:
    if group.kind == "won":
        armies = group.counted("moved_in")
        return f"Conquered with {armies} {'army' if armies == '1' else 'armies'} on it"
    if group.kind == "stopped":
        return " ".join(group.label)
    defenders = group.counted("defenders_left")
    return f"Repelled with {defenders} defender{'s' * (defenders != '1')} left"


def naming_modifiers(position: Position, text: str, territories: Iterable[str]) -> str:
    places = ((name, position.holding(name).modifiers) for name in territories)
    return with_modifiers_named(text, places)
