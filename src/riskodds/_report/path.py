"""A campaign in words: a line and a bar for each stage, and a stage's full table on request."""

from dataclasses import replace
from itertools import islice

from .._combat.campaign import Campaign, Stage, SummaryRow
from .._combat.outcomes import Outcomes
from .._combat.tactics import along
from .._core.chances import percent
from .._core.names import plural
from .._core.progress import counted
from .._core.result import fraction_text
from .._dice.rules import with_modifiers
from .battle import counting
from .groups import Group, grouped
from .style import Lines, Rows, Style, cell_width, records
from .words import (
    armies,
    down_to,
    expected_losses,
    grouping_note,
    headline_chance,
    percentile,
    rules_note,
    span,
    spread_of_losses,
    territories,
    with_settings,
)

STOPS = "An attack that stops there has not conquered, so it counts as repelled."
_MARKS = {"won": "█", "lost": "▒", "faint": "·"}


def text(campaign: Campaign, style: Style) -> Lines:
    stages, last = campaign.stages, campaign.stages[-1]
    yield style.paint(f"{title(campaign)}:", "strong")
    yield from style.note(first_count(campaign), "  ")
    if note := rules_note(campaign.rules, campaign.tactics):
        yield from style.note(note, "  ")
    yield ""
    table = [("Territory", "Armies", "Conquered", "Repelled", "Unreached")] + [
        (labelled(stage), str(stage.defenders), *map(percent, shares(stage))) for stage in stages
    ]
    header, *lines = style.table(table, "<>>>>")
    length = min(max(style.width - cell_width(lines[0]) - 3, 10), 40)
    yield header
    yield from (
        f"{line}  {_bar(stage, length, style)}" for line, stage in zip(lines, stages, strict=True)
    )
    key = zip(_MARKS.items(), ("conquered", "repelled", "unreached"), strict=True)
    yield "  " + "  ".join(f"{style.paint(mark, tone)} {word}" for (tone, mark), word in key)
    yield ""
    if campaign.reached is not None:
        fraction = campaign.reached_exact
        shown = style.paint(percent(campaign.reached, 2), "strong")
        shown += "" if fraction is None else f" = {fraction_text(fraction)}"
        yield f"Chance of leaving {_weakened(campaign)}: {shown}"
        if stops_short(campaign):
            yield from style.note(STOPS)
    chance = headline_chance(campaign.win, last.summary.if_lost.chance, 2)
    exact = "" if campaign.win_exact is None else f" = {fraction_text(campaign.win_exact)}"
    goal = "it" if len(stages) == 1 else "them all"
    yield f"Chance of taking {goal}: {style.paint(chance, 'strong')}{exact}"
    yield expected_losses(last.summary.overall)
    yield style.paint(spread_of_losses(last.summary.overall), "faint")
    for index in counted(style.stages, "Stage"):
        # Millions of lines take half the memory as one text for each stage.
        yield "".join(f"\n{line.rstrip()}" for line in _stage(stages[index], style))
    if not style.stages:
        yield from style.note("For a stage's full table, add --stage with its number or name.")


def rows(campaign: Campaign, style: Style) -> Rows:
    """A row for each stage; or, for chosen stages, a row for each outcome."""
    if style.stages:
        return _outcome_rows(campaign, style.stages)
    reached = [None] * (len(campaign.stages) - 1) + [campaign.reached]
    return records(
        {"stage": number}
        | {
            key: getattr(stage, key)
            for key in ("name", "defenders", "conquered", "repelled", "unreached")
        }
        | _summary_columns(stage)
        | ({} if campaign.reached is None else {"reached": reached[number - 1]})
        for number, stage in enumerate(campaign.stages, start=1)
    )


def title(campaign: Campaign) -> str:
    return f"{_stack_does(campaign, 'attack')} {territories(len(campaign.stages))}"


def first_count(campaign: Campaign) -> str:
    first = campaign.stages[0]
    rules = with_modifiers(campaign.rules, first.modifiers)
    tactics = along(campaign.tactics, len(campaign.stages))[0]
    return counting(campaign.attackers, first.defenders, rules, tactics)


def sentence(campaign: Campaign) -> str:
    """The whole answer, fit to paste into a chat."""
    stages, last = campaign.stages, campaign.stages[-1]
    defenders = sum(stage.defenders for stage in stages)
    if campaign.reached is not None:
        others = with_settings(campaign.rules, replace(campaign.tactics, until=None))
        when = "at the start" if len(stages) == 1 else "on the whole path"
        return (
            f"The chance that {_stack_does(campaign, 'leave')} {_weakened(campaign)} "
            f"({plural(defenders, 'defender')} {when}{others}) "
            f"is {percent(campaign.reached)}."
        )
    if len(stages) == 1:
        goal = last.name if campaign.source else "a territory"
    else:
        goal = ("both territories" if len(stages) == 2 else f"all {len(stages)} territories") + (
            f" on the path to {last.name}" if campaign.source else " in a row"
        )
    return (
        f"The chance that {_stack_does(campaign, 'take')} {goal} "
        f"({plural(defenders, 'defender')}{with_settings(campaign.rules, campaign.tactics)}) "
        f"is {headline_chance(campaign.win, last.summary.if_lost.chance)}."
    )


def stops_short(campaign: Campaign) -> float:
    """The chance of reaching the tactics' `until` without a conquest."""
    return max((campaign.reached or 0) - campaign.win, 0)


def labelled(stage: Stage) -> str:
    return f"{stage.name} ({', '.join(stage.modifiers)})" if stage.modifiers else stage.name


def shares(stage: Stage) -> tuple[float, float, float]:
    return stage.conquered, stage.repelled, stage.unreached


def summary_table(stage: Stage) -> list[tuple[str, ...]]:
    def cells(row: SummaryRow) -> tuple[str, ...]:
        if row.mean_diff is None:
            return "-", "-", "-", percent(row.chance)
        means = f"{row.mean_attacker_losses:.2f}", f"{row.mean_defender_losses:.2f}"
        return *means, f"{row.mean_diff:+z.2f}", percent(row.chance)

    summary = stage.summary
    return [
        ("", "casualties", "kills", "diff", "probability"),
        ("total", *cells(summary.overall)),
        ("win", *cells(summary.if_won)),
        ("loss", *cells(summary.if_lost)),
    ]


def outcome_table(stage: Stage, groups: list[Group]) -> list[tuple[str, ...]]:
    def cells(group: Group) -> tuple[str, ...]:
        fewest, most = group.spans["defenders_left"]
        return (
            {"won": "conquered", "stopped": "called off", "lost": "repelled"}[group.kind],
            group.counted("avail"),
            group.counted("leave"),
            span(stage.defenders - most, stage.defenders - fewest),
            percent(group.chance),
            percentile(group.percentile),
        )

    return [("", "avail", "leave", "killed", "chance", "percentile"), *map(cells, groups)]


def _summary_columns(stage: Stage) -> dict[str, object]:
    """Programs may read columns by place, so the standard deviations come after all the means."""
    cells = [(row, *cell) for row, data in stage.summary.to_dict().items() for cell in data.items()]
    cells.sort(key=lambda cell: cell[1].startswith("std_"))
    return {f"{row}_{key}": value for row, key, value in cells}


def _weakened(campaign: Campaign) -> str:
    unnamed = "a territory" if len(campaign.stages) == 1 else "the last territory"
    place = campaign.stages[-1].name if campaign.source else unnamed
    return f"{place} with {down_to(campaign.tactics)}"


def _outcome_rows(campaign: Campaign, indices: tuple[int, ...]) -> Rows:
    """A stage at a time, as all of them together may not fit in memory."""
    has_header = False
    for index in counted(indices, "Stage"):
        stage = campaign.stages[index]
        assert isinstance(stage.outcomes, Outcomes)
        if stage.outcomes:
            start = {"stage": index + 1, "name": stage.name}
            table = records(start | outcome for outcome in stage.outcomes.tolist())
            yield from islice(table, has_header, None)
            has_header = True
    if not has_header:
        yield "stage", "name", "chance"


def _stack_does(campaign: Campaign, verb: str) -> str:
    source = f" from {campaign.source}" if campaign.source else ""
    return f"{armies(campaign.attackers)}{source} {verb}{'s' * (campaign.attackers == 1)}"


def _bar(stage: Stage, length: int, style: Style) -> str:
    won, reached = round(stage.conquered * length), round((1 - stage.unreached) * length)
    sizes = won, max(reached - won, 0), length - max(reached, won)
    return "".join(
        style.paint(mark * n, tone) for (tone, mark), n in zip(_MARKS.items(), sizes, strict=True)
    )


def _stage(stage: Stage, style: Style) -> Lines:
    yield style.paint(f"{labelled(stage)}, held by {armies(stage.defenders)}:", "strong")
    yield from style.table(summary_table(stage), "<>>>>")
    yield from [
        *style.note(
            "Casualties and kills are means, counted from the start of the campaign.", "  "
        ),
        "",
    ]
    if not stage.outcomes:
        yield (
            "  The stack never gets to fight here."
            if stage.unreached == 1
            else "  The stack all but never gets here."
        )
        return
    groups = grouped(stage.outcomes, style.most_rows)
    table = outcome_table(stage, groups)
    if len(groups) == len(stage.outcomes) and stage.outcomes[0].chance_exact:
        fractions = ["exactly", *(str(o.to_dict()["chance_exact"]) for o in stage.outcomes)]
        table = [(*row, fraction) for row, fraction in zip(table, fractions, strict=True)]
    yield from style.table(table, "<>>>>><")
    yield from style.note(
        "avail can fight on and leave stay behind: on this territory if it fell, else on the "
        "attacking one. Above percentile 50, the dice favoured the attacker.",
        "  ",
    )
    if len(groups) < len(stage.outcomes):
        yield from style.note(grouping_note(len(stage.outcomes)), "  ")
