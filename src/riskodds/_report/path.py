"""A campaign in words: a line and a bar for each stage, and a stage's full table on request."""

from dataclasses import replace

from .._combat.campaign import Campaign, Stage, SummaryRow
from .._combat.outcomes import Outcomes
from .._combat.tactics import along
from .._core.chances import percent
from .._core.names import plural
from .._core.progress import counted
from .._dice.rules import with_modifiers
from .battle import counting, exactly
from .groups import Group, grouped
from .style import Lines, Rows, Style, cell_width, records
from .words import (
    armies,
    down_to,
    empty_note,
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
_LONGEST_BAR, _SHORTEST_BAR = 40, 10
_ENDINGS = {"won": "conquered", "stopped": "called off", "lost": "repelled"}


def text(campaign: Campaign, style: Style) -> Lines:
    """Yield the lines that `risk path` prints: the odds of one stack's attacks along a path.

    There is a line for each stage, then the chance of the whole campaign, and then the full tables
    of any stages that the user chose with `--stage`, which are `style.stages`.
    """
    yield style.paint(f"{title(campaign)}:", "strong")
    yield from style.note(first_count(campaign), "  ")
    if note := rules_note(campaign.rules, campaign.tactics):
        yield from style.note(note, "  ")
    if note := empty_note([stage.name for stage in campaign.stages if not stage.defenders]):
        yield from style.caution(note)
    yield ""
    yield from _table_of_stages(campaign.stages, style)
    yield ""
    yield from _totals(campaign, style)
    for index in counted(style.stages, "Stage"):
        # Millions of lines take half the memory as one text for each stage.
        yield "".join(f"\n{line.rstrip()}" for line in _full_tables(campaign.stages[index], style))
    if not style.stages:
        yield from style.note("For a stage's full table, add --stage with its number or name.")


def _table_of_stages(stages: tuple[Stage, ...], style: Style) -> Lines:
    """Yield the main table of `risk path`, which shows where a campaign is likely to stall.

    Each territory has the chances that the stack conquers it, is repelled there, or never reaches
    it, as figures and as a bar. The key to the bars comes last.
    """
    table = [("Territory", "Armies", "Conquered", "Repelled", "Unreached")] + [
        (labelled(stage), str(stage.defenders), *map(percent, shares(stage))) for stage in stages
    ]
    header, *lines = style.table(table, "<>>>>")
    room_for_bar = style.width - cell_width(lines[0]) - 3  # Two spaces before it, and one after.
    bar_length = min(max(room_for_bar, _SHORTEST_BAR), _LONGEST_BAR)
    yield header
    for line, stage in zip(lines, stages, strict=True):
        yield f"{line}  {_bar(stage, bar_length, style)}"
    key = zip(_MARKS.items(), ("conquered", "repelled", "unreached"), strict=True)
    yield "  " + "  ".join(f"{style.paint(mark, tone)} {word}" for (tone, mark), word in key)


def _totals(campaign: Campaign, style: Style) -> Lines:
    """Yield the lines under the table of `risk path`: the whole campaign's chance and losses.

    If the user asked only to wear the last territory down to so many defenders, the chance of that
    is `campaign.reached`, and it comes first.
    """
    if campaign.reached is not None:
        reached = style.paint(percent(campaign.reached, 2), "strong")
        target = _weakened_target(campaign)
        yield f"Chance of leaving {target}: {reached}{exactly(campaign.reached_exact)}"
        if stops_short(campaign):
            yield from style.note(STOPS)
    summary = campaign.stages[-1].summary
    chance = headline_chance(campaign.win, summary.if_lost.chance, places=2)
    goal = "it" if len(campaign.stages) == 1 else "them all"
    yield f"Chance of taking {goal}: {style.paint(chance, 'strong')}{exactly(campaign.win_exact)}"
    yield expected_losses(summary.overall)
    yield style.paint(spread_of_losses(summary.overall), "faint")


def rows(campaign: Campaign, style: Style) -> Rows:
    """Return the figures of `risk path` as a table, for CSV or a data frame.

    There is a row for each stage. If the user chose stages with `--stage`, there is instead a row
    for each outcome of those. `reached` is the chance of wearing the last territory down to
    `--until`, so only the last row has it.
    """
    if style.stages:
        return _outcome_rows(campaign, style.stages)
    stage_rows = []
    for number, stage in enumerate(campaign.stages, start=1):
        row: dict[str, object] = {
            "stage": number,
            "name": stage.name,
            "defenders": stage.defenders,
            "conquered": stage.conquered,
            "repelled": stage.repelled,
            "unreached": stage.unreached,
            **_summary_columns(stage),
        }
        if campaign.reached is not None:
            is_last = number == len(campaign.stages)
            row["reached"] = campaign.reached if is_last else None
        stage_rows.append(row)
    return records(stage_rows)


def title(campaign: Campaign) -> str:
    return f"{_stack_with_verb(campaign, 'attack')} {territories(len(campaign.stages))}"


def first_count(campaign: Campaign) -> str:
    """Return a sentence such as "9 can attack; 1 stays home." for a campaign's first battle.

    If no attack can be made, it says why. Players often miscount the army that stays home, so `risk
    path` and the page show this with the odds.
    """
    first = campaign.stages[0]
    rules = with_modifiers(campaign.rules, first.modifiers)
    tactics = along(campaign.tactics, len(campaign.stages))[0]
    return counting(campaign.attackers, first.defenders, rules, tactics)


def sentence(campaign: Campaign) -> str:
    """Return a campaign's answer in one sentence, which heads its plot and its odds on the page.

    An example is "The chance that 9 armies take both territories in a row (5 defenders) is 80.0%."
    It stands alone, so that it can be pasted into a chat. If the last territory is only to be worn
    down to so many defenders, it gives the chance of that, which is `campaign.reached`.
    """
    stages, last = campaign.stages, campaign.stages[-1]
    defenders = sum(stage.defenders for stage in stages)
    if campaign.reached is not None:
        others = with_settings(campaign.rules, replace(campaign.tactics, until=None))
        when = "at the start" if len(stages) == 1 else "on the whole path"
        return (
            f"The chance that {_stack_with_verb(campaign, 'leave')} {_weakened_target(campaign)} "
            f"({plural(defenders, 'defender')} {when}{others}) "
            f"is {percent(campaign.reached)}."
        )
    return (
        f"The chance that {_stack_with_verb(campaign, 'take')} {_all_targets(campaign)} "
        f"({plural(defenders, 'defender')}{with_settings(campaign.rules, campaign.tactics)}) "
        f"is {headline_chance(campaign.win, last.summary.if_lost.chance)}."
    )


def stops_short(campaign: Campaign) -> float:
    """Return the chance of reaching the tactics' `until` without a conquest."""
    return max((campaign.reached or 0) - campaign.win, 0)


def labelled(stage: Stage) -> str:
    """Return the stage's name, with its modifiers in brackets."""
    return f"{stage.name} ({', '.join(stage.modifiers)})" if stage.modifiers else stage.name


def shares(stage: Stage) -> tuple[float, float, float]:
    """Return the chances of the three ways that a stage can go, which add up to 1."""
    return stage.conquered, stage.repelled, stage.unreached


def summary_table(stage: Stage) -> list[tuple[str, ...]]:
    """Return a table of a campaign's mean losses and kills, from its start through this stage.

    The rows are for all runs of the dice, those that take this territory, and those that do not.
    `risk path --stage` and the page show it, so that a player sees what getting this far costs.
    """

    def cells(row: SummaryRow) -> tuple[str, ...]:
        """Return one row of a stage's summary: mean losses, mean kills, their gap, and the chance.

        The row is for all campaigns, those won or those lost. A case that all but never happens has
        no means, and shows dashes.
        """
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
    """Return a table of how one battle of a campaign can end, with a row for each group of endings.

    `risk path --stage` and the page show it to a player who wants the detail of one territory.
    "avail" is the armies that can fight on, and "leave" is those that must stay behind.
    """

    def cells(group: Group) -> tuple[str, ...]:
        """Return the row for one group of similar endings, in the table of a stage's outcomes.

        It has who won, the armies that can fight on and that stay behind, the defenders killed, the
        chance, and how lucky that is for the attacker.
        """
        fewest, most = group.spans["defenders_left"]
        return (
            _ENDINGS[group.kind],
            group.counted("avail"),
            group.counted("leave"),
            span(stage.defenders - most, stage.defenders - fewest),
            percent(group.chance),
            percentile(group.percentile),
        )

    return [("", "avail", "leave", "killed", "chance", "percentile"), *map(cells, groups)]


def _summary_columns(stage: Stage) -> dict[str, object]:
    """Return a stage's summary as flat columns for CSV, with names such as "if_won_chance".

    Programs may read columns by place, so the standard deviations come after all the means.
    """
    means, deviations = {}, {}
    for row_name, figures in stage.summary.to_dict().items():
        for key, figure in figures.items():
            if key.startswith("std_"):
                deviations[f"{row_name}_{key}"] = figure
            else:
                means[f"{row_name}_{key}"] = figure
    return means | deviations


def _weakened_target(campaign: Campaign) -> str:
    """Return words such as "Peru with 2 defenders or fewer", to follow "Chance of leaving".

    They name the aim of a campaign that only wears its last territory down, as `--until` asks. Only
    a path on a map, which has a `source`, has a real name for that territory.
    """
    unnamed = "a territory" if len(campaign.stages) == 1 else "the last territory"
    place = campaign.stages[-1].name if campaign.source else unnamed
    return f"{place} with {down_to(campaign.tactics)}"


def _outcome_rows(campaign: Campaign, indices: tuple[int, ...]) -> Rows:
    """Yield a header, and a row for every outcome of the chosen stages, for `--stage` with `--csv`.

    The rows are made a stage at a time, as all of them together may not fit in memory. If none of
    the stages has an outcome, there is still a header.
    """
    has_header = False
    for index in counted(indices, "Stage"):
        stage = campaign.stages[index]
        assert isinstance(stage.outcomes, Outcomes)
        if stage.outcomes:
            start = {"stage": index + 1, "name": stage.name}
            table = records(start | outcome for outcome in stage.outcomes.tolist())
            header = next(table)
            if not has_header:
                yield header
            yield from table
            has_header = True
    if not has_header:
        yield "stage", "name", "chance"


def _stack_with_verb(campaign: Campaign, verb: str) -> str:
    """Return words such as "9 armies from Peru attack", or "1 army attacks".

    They go into a campaign's heading and its one-sentence answer, where the verb must agree.
    """
    source = f" from {campaign.source}" if campaign.source else ""
    if campaign.attackers == 1:
        verb += "s"
    return f"{armies(campaign.attackers)}{source} {verb}"


def _all_targets(campaign: Campaign) -> str:
    """Return words for all that a campaign attacks, such as "all 3 territories in a row".

    They follow "The chance that 9 armies take" in its one-sentence answer. Only a path on a map,
    which has a `source`, has a real name for its last territory.
    """
    count, last = len(campaign.stages), campaign.stages[-1]
    if count == 1:
        return last.name if campaign.source else "a territory"
    targets = "both territories" if count == 2 else f"all {count} territories"
    if campaign.source:
        return f"{targets} on the path to {last.name}"
    return f"{targets} in a row"


def _bar(stage: Stage, length: int, style: Style) -> str:
    """Return the bar beside a stage in `risk path`, such as "██████▒▒··", in `length` characters.

    Its three parts show at a glance the chances that the territory is conquered, that the stack is
    repelled there, and that the stack never reaches it.
    """
    conquered = round(stage.conquered * length)
    reached = round((1 - stage.unreached) * length)
    repelled = max(reached - conquered, 0)
    unreached = length - conquered - repelled
    parts = zip(_MARKS.items(), (conquered, repelled, unreached), strict=True)
    return "".join(style.paint(mark * size, tone) for (tone, mark), size in parts)


def _full_tables(stage: Stage, style: Style) -> Lines:
    """Yield the detail of one territory of a campaign, which `risk path --stage` asks for.

    It is a table of the mean losses so far, and then a table of how the battle there can end, with
    exact fractions if those were worked out. Notes explain the columns.
    """
    yield style.paint(f"{labelled(stage)}, held by {armies(stage.defenders)}:", "strong")
    yield from style.table(summary_table(stage), "<>>>>")
    note = "Casualties and kills are means, counted from the start of the campaign."
    yield from style.note(note, "  ")
    yield ""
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
        fractions = ["exactly"]
        fractions += [str(outcome.to_dict()["chance_exact"]) for outcome in stage.outcomes]
        table = [(*row, fraction) for row, fraction in zip(table, fractions, strict=True)]
    yield from style.table(table, "<>>>>><")
    yield from style.note(
        "avail can fight on and leave stay behind: on this territory if it fell, else on the "
        "attacking one. Above percentile 50, the dice favoured the attacker.",
        "  ",
    )
    if len(groups) < len(stage.outcomes):
        yield from style.note(grouping_note(len(stage.outcomes)), "  ")
