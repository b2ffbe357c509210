"""Each role that the preview offers makes a difference to what is imported."""

import pytest

from gradeapp.engine.grades.term import Term
from gradeapp.models.importing.offered_roles import offered_roles, roles_on_choosing
from gradeapp.progress import unwatched
from gradeapp.reading.checking import stated_results
from gradeapp.reading.entrants import entrants_of
from gradeapp.reading.job import ImportFile, ImportJob, Purpose
from gradeapp.reading.roles import Role

# The last column of each is the one whose role is chosen.
FILES = [
    (Purpose.GRADEBOOK, "Name,Art,Zork\nKim,50,1\nLee,60,2\nPark,70,3\n"),
    (Purpose.GRADEBOOK, "Name,Art,Rank\nKim,50,3\nLee,60,2\nPark,70,1\n"),
    (Purpose.GRADEBOOK, "Name,Essay (40%),Exam (50%),Zork\nKim,50,61,1\nLee,60,44,2\nPark,70,52,3\n"),
    (Purpose.GRADEBOOK, "Name,Rank,Zork\nKim,1,7\nLee,2,8\nPark,3,9\n"),
    (Purpose.GRADEBOOK, "Score,Zork\n50,1\n60,2\n70,3\n"),
    (Purpose.CONTEST, "Name,Total,Zork\nKim,50,1\nLee,60,0\n"),
    (Purpose.CHECK, "Name,Art,Grade,Zork\nKim,50,3,1\nLee,60,2,2\nPark,70,1,3\n"),
    (Purpose.CHECK, "Name,Essay (40%),Exam (60%),Grade,Zork\nKim,50,61,3,1\nLee,60,64,2,2\nPark,70,72,1,3\n"),
]


def worked_out(purpose, item):
    return ImportJob(purpose=purpose, items=(item,), term=Term()).worked_out(unwatched)


def outcome(job):
    """What would be imported or checked; or else what the preview objects to."""
    if job.joined is None:
        return job.items[0].reading.problems, job.items[0].reading.questions
    if job.purpose is Purpose.CONTEST:
        return entrants_of(job.joined.table)
    if job.purpose is Purpose.CHECK:
        found = stated_results(job.joined.table)
        return [(each.stated, each.term.students, each.term.cells) for each in found], len(job.joined.table.columns)
    return job.plan.edit


@pytest.mark.parametrize(("purpose", "text"), FILES)
def test_every_role_that_is_offered_is_used(purpose, text):
    item = ImportFile("a.csv", content=text.encode)
    sheet = worked_out(purpose, item).items[0].sheets[0]
    column = len(sheet.labels) - 1

    def outcome_of(role):
        return outcome(worked_out(purpose, item.choosing(roles=roles_on_choosing(purpose, sheet, column, role))))

    offered = [role for group in offered_roles(purpose, sheet, column) for role in group]
    ignored = outcome_of(Role.IGNORE)
    assert [role for role in offered if outcome_of(role) == ignored] == [Role.IGNORE]


def test_a_contest_is_offered_its_own_roles_and_takes_the_column_chosen(app):
    app.go("live")
    dialog = app.drop(app.file("a.csv", "Name,Day 1,Day 2,Total\nKim,5,1,6\nLee,2,7,9\n"))
    actions = dict(filter(None, dialog.role_actions(0)))
    assert list(actions) == ["Score", "✓ Name", "ID", "Official or guest", "Ignore"]
    dialog.set_role(2, Role.SCORE)
    app.click(app.preview().confirm)
    assert [entrant.listed for entrant in app.contest.entrants.values()] == [1, 7]
