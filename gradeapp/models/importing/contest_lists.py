"""Between a contest and the preview of its lists."""

from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.grouping import known_group_names
from gradeapp.engine.contest.score_lists import ScoreList, has_contestants
from gradeapp.i18n import _
from gradeapp.reading.contest.known_rules import KnownRules
from gradeapp.reading.entrants import entrants_of
from gradeapp.reading.job import ImportFile, ImportJob


def known_rules(contest: Contest) -> KnownRules:
    return KnownRules(
        awards=contest.common_awards, has_other_lists=has_contestants(contest), group_names=known_group_names(contest)
    )


def score_lists(job: ImportJob) -> list[ScoreList]:
    """One for each file of a job that is ready."""
    lists = []
    for item, joined in zip(job.items, job.apart, strict=True):
        lists.append(ScoreList(item.name, rows=entrants_of(joined.table), parts=item.choices.part_columns))
    return lists


def with_the_contests_sum(job: ImportJob) -> ImportJob:
    """A list that has every part of the contest's score is read as their sum, whatever total it gives."""
    parts = job.rules.awards.parts
    for at, item in enumerate(job.items):
        if len(parts) > 1 and set(parts) <= set(item.details.part_options):
            job = job.with_item(at, item.choosing(part_columns=parts))
    return job


def kept_figures_hint(item: ImportFile, awards: Awards) -> str:
    """Tie-breaks are chosen among the contestants' figures, so a list is loaded first."""
    used = {*item.details.parts, *awards.parts}
    spare = [name for name in item.details.figures if name not in used]
    if awards.tie_breaks or not spare or not (item.column or item.details.parts):
        return ""
    text = _("To break ties, load the list and then choose the columns in “Awards…”. These are kept: {names}")
    return text.format(names=", ".join(spare))
