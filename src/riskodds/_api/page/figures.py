"""Results cut down to what the page draws, with every number already worded."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from ..._board.position import Position
from ..._combat.campaign import Campaign
from ..._combat.campaign import Stage as CampaignStage
from ..._combat.outcomes import Outcome
from ..._core.chances import one_in, percent
from ..._core.places import place
from ..._report.groups import Group, grouped
from ..._report.path import STOPS, first_count, sentence, stops_short
from ..._report.words import expected_losses
from .translating import translatable

_MOST_BARS = 48
_MOST_WEDGES = 48
_TINY_CHANCE = 5e-4
"""A chance under this is clearer as "1 in N"."""


class Share(TypedDict):
    """A chance, as a number and in words."""

    chance: float
    text: str


class Part(Share):
    """One of the ways in which something can end."""

    kind: str
    label: str


class Wedge(Part):
    finer: str
    """The chance to more places."""


class Bar(Part):
    tick: str
    ending: tuple[int, int] | None
    """The attackers and the defenders left, if the bar stands for only one ending."""


class Stage(TypedDict):
    name: str
    defenders: int
    modifiers: Sequence[str]
    conquered: Share
    repelled: Share
    unreached: Share
    wedges: list[Wedge]


class Odds(TypedDict):
    win: Share
    sentence: str
    counting: str
    losses: str
    stops: str
    stages: list[Stage]


def share(chance: float, places: int = 1) -> Share:
    return Share(chance=chance, text=percent(chance, places))


def part(chance: float, *, kind: str, label: str) -> Part:
    return Part(**share(chance), kind=kind, label=label)


def bars(outcomes: Sequence[Outcome]) -> list[Bar]:
    """Return a bar for each group of outcomes, from the attacker's worst to their best."""
    return [_bar(group) for group in reversed(grouped(outcomes, _MOST_BARS))]


def campaign_figures(campaign: Campaign) -> Odds:
    modifiers = [(stage.name, stage.modifiers) for stage in campaign.stages]
    return Odds(
        win=share(campaign.win if campaign.reached is None else campaign.reached),
        sentence=_with_modifiers_named(translatable(sentence(campaign)), modifiers),
        counting=first_count(campaign),
        losses=expected_losses(campaign.stages[-1].summary.overall),
        stops=STOPS if stops_short(campaign) else "",
        stages=[_stage(stage) for stage in campaign.stages],
    )


def naming_modifiers(position: Position, text: str, territories: Iterable[str]) -> str:
    """Return `text`, and then the modifiers on these territories, since its figures count them."""
    modifiers = [(territory, position.holding(territory).modifiers) for territory in territories]
    return _with_modifiers_named(text, modifiers)


def _with_modifiers_named(text: str, modifiers: Iterable[tuple[str, Sequence[str]]]) -> str:
    sentences = [_modifiers_sentence(territory, names) for territory, names in modifiers if names]
    return " ".join([text, *dict.fromkeys(sentences)]).strip()


def _modifiers_sentence(territory: str, names: Sequence[str]) -> str:
    if list(names) == ["capital"]:
        return f"{place(territory)} is a capital."
    return f"{place(territory)} has {', '.join(names)}."


def _bar(group: Group) -> Bar:
    fewest_attackers, most_attackers = group.spans["attackers_left"]
    fewest_defenders, most_defenders = group.spans["defenders_left"]
    is_one_ending = fewest_attackers == most_attackers and fewest_defenders == most_defenders
    return Bar(
        **part(group.chance, kind=group.kind, label=" ".join(group.label)),
        tick=group.label[1],
        ending=(fewest_attackers, fewest_defenders) if is_one_ending else None,
    )


def _stage(stage: CampaignStage) -> Stage:
    wedges = [
        _wedge(group.chance, kind=group.kind, label=_wedge_label(group))
        for group in grouped(stage.outcomes, _MOST_WEDGES)
    ]
    if stage.unreached:
        wedges.append(_wedge(stage.unreached, kind="unreached", label="Never fights here"))
    return Stage(
        name=stage.name,
        defenders=stage.defenders,
        modifiers=stage.modifiers,
        conquered=share(stage.conquered),
        repelled=share(stage.repelled),
        unreached=share(stage.unreached),
        wedges=wedges,
    )


def _wedge(chance: float, *, kind: str, label: str) -> Wedge:
    finer = one_in(chance) if chance < _TINY_CHANCE else percent(chance, 4)
    return Wedge(**part(chance, kind=kind, label=label), finer=finer)


def _wedge_label(group: Group) -> str:
    if group.kind == "won":
        armies = group.counted("moved_in")
        return f"Conquered with {armies} {'army' if armies == '1' else 'armies'} on it"
    if group.kind == "stopped":
        return " ".join(group.label)
    defenders = group.counted("defenders_left")
    return f"Repelled with {defenders} {'defender' if defenders == '1' else 'defenders'} left"
