from decimal import Decimal

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gradeapp.engine.contest import edits
from gradeapp.engine.contest.awards import Awards, Tier
from gradeapp.engine.contest.results import final_results
from gradeapp.engine.contest.score_lists import Kind
from gradeapp.engine.contest.set_up import groups_with_tiers, set_rules
from gradeapp.views.contest.review_dialog import ListReviewDialog
from gradeapp.views.importing.further_list_dialog import FurtherListDialog
from gradeapp.views.importing.parts_dialog import PartsDialog
from tests.support.user import rows_of

FIRST = "Name,School,Score\nAda,North,90\nKim,North,70\nKim,South,60\nCy,South,50\nDee,East,40\n"
SECOND_DAY = "Name,School,Score\nAda,North,1\nKim,South,35\nKim,North,2\nCy,South,3\nDee,East,4\n"
JUNIORS = "ID,Name,Score\n1,Ada,90\n2,Ben,70\n3,Cy,50\n"
SENIORS = "ID,Name,Score\n1,Dee,30\n2,Eli,20\n3,Fay,10\n"
TOP_TWO = (Tier("gold", places=2),)


@pytest.fixture(autouse=True)
def live(app):
    app.go("live")
    edit(app, set_rules(app.contest, Awards(TOP_TWO)))


def edit(app, change):
    assert app.window.session.edit_contest(change)


def load(app, content, name="first.csv"):
    app.import_files(app.file(name, content))


def ask(app, **files):
    app.import_files(*(app.file(f"{name}.csv", content) for name, content in files.items()))
    return app.dialog(FurtherListDialog)


def review(app):
    app.click("Review…")
    return app.dialog(ListReviewDialog)


def accept(app):
    app.click("Accept")
    assert QApplication.activeModalWidget() is None


def take(app):
    review(app)
    accept(app)


def scores(app):
    return [[(each.entrant.name, each.score) for each in group.placings] for group in final_results(app.contest)]


def group_names(app):
    return [group.name for group in app.contest.groups.values()]


def key_of(app, name):
    (key,) = app.contest.named(name)
    return key


def test_a_rejudge_shows_whose_award_changes_and_is_one_edit(app):
    load(app, FIRST)
    before = dict(app.contest.entrants)
    question = ask(app, again=FIRST.replace("South,60", "South,75").replace("Dee,East,40", "Eli,West,5"))
    assert question.kind is Kind.REJUDGE
    assert question.places.rows[0].about.text() == "Rows: 5 · matched: 4"
    shown = review(app)
    assert shown.headline.text() == "2 contestants’ awards change"
    assert shown.tabs.currentWidget() is shown.awards
    assert rows_of(shown.awards.table) == [
        ["Kim", "South", "60 → 75", "No award → Gold"],
        ["Kim", "North", "70", "Gold → No award"],
    ]
    assert [[row[0] for row in rows_of(each.table)] for each in (shown.changed, shown.new, shown.missing)] == [
        ["Kim"],
        ["Eli"],
        ["Dee"],
    ]
    assert app.contest.entrants == before
    accept(app)
    assert scores(app) == [[("Ada", 90), ("Kim", 75), ("Kim", 70), ("Cy", 50), ("Dee", 40), ("Eli", 5)]]
    app.choose("Undo")
    assert app.contest.entrants == before


def test_cancelling_goes_back_a_step_and_changes_nothing(app):
    load(app, FIRST)
    before = dict(app.contest.entrants)
    ask(app, again=FIRST.replace("90", "9"))
    review(app)
    app.click("Cancel")
    app.dialog(FurtherListDialog)
    app.click("Cancel")
    app.preview()
    app.click("Cancel")
    assert app.contest.entrants == before


def test_the_same_list_again_says_that_nothing_changes(app):
    load(app, FIRST)
    question = ask(app, again=FIRST)
    app.click(question.kinds[Kind.MORE])
    assert question.banner.text().startswith("5 rows match other contestants")
    app.click(question.kinds[Kind.REJUDGE])
    shown = review(app)
    assert shown.headline.text() == "No score or award changes"
    app.click("Close")
    assert QApplication.activeModalWidget() is None


def test_removing_the_missing_shows_who_gains_and_takes_them_off_the_air(app):
    load(app, FIRST)
    ada = key_of(app, "Ada")
    edit(app, edits.announce_queued(app.contest, [ada]))
    ask(app, again=FIRST.replace("Ada,North,90\n", ""))
    shown = review(app)
    assert not shown.awards.table.rows
    shown.removes_missing.choose(True)
    assert [row[:4] for row in rows_of(shown.awards.table)] == [
        ["Kim", "South", "60", "No award → Gold"],
        ["Ada", "North", "90 → –", "Gold → No award"],
    ]
    accept(app)
    assert not app.contest.is_on_air(ada)
    assert len(scores(app)[0]) == 4


def test_corrections_by_hand_are_listed_as_kept_or_replaced(app):
    load(app, FIRST)
    edit(app, edits.correct(app.contest, key_of(app, "Cy"), Decimal(51)))
    edit(app, edits.correct(app.contest, key_of(app, "Dee"), Decimal(41)))
    ask(app, again=FIRST.replace("40", "45"))
    shown = review(app)
    assert rows_of(shown.lost.table) == [["Dee", "East", "41 → 45", "No award"]]
    assert rows_of(shown.kept.table) == [["Cy", "South", "51", "No award", "the list says 50"]]
    assert shown.banner.text() == "1 correction made by hand would be replaced."


def test_a_review_follows_what_happens_beneath_it(app):
    load(app, FIRST)
    ask(app, again=FIRST.replace("40", "45"))
    shown = review(app)
    edit(app, edits.rename(app.contest, key_of(app, "Dee"), "Dee Lee"))
    assert not shown.confirm.isEnabled()
    app.until(shown.confirm.isEnabled)
    accept(app)
    assert scores(app)[0][-1] == ("Dee Lee", 45)


def test_a_second_day_is_added_and_can_be_rejudged_by_itself(app):
    load(app, FIRST)
    edit(app, edits.correct(app.contest, key_of(app, "Cy"), Decimal(51)))
    question = ask(app, 결선_2일차=SECOND_DAY)
    assert question.kind is Kind.PART
    assert not review(app).lost.table.rows
    accept(app)
    assert app.contest.common_awards.parts == ("Day 1", "Day 2")
    assert scores(app) == [[("Kim", 95), ("Ada", 91), ("Kim", 72), ("Cy", 54), ("Dee", 44)]]

    question = ask(app, fixed=SECOND_DAY.replace("East,4", "East,9"))
    assert (question.kind, question.places.rows[0].part.value()) == (Kind.REJUDGE, "Day 2")
    assert rows_of(review(app).changed.table) == [["Dee", "East", "44 → 49", "No award", "Day 2: 4 → 9"]]


def test_last_years_parts_keep_the_first_day(app):
    edit(app, set_rules(app.contest, Awards(TOP_TWO, parts=("Theory", "Practice"))))
    load(app, FIRST)
    ask(app, other=SECOND_DAY)
    take(app)
    assert app.contest.common_awards.parts == ("Theory", "Practice")
    assert scores(app)[0][0] == ("Kim", 95)


def test_two_days_at_once_are_named_from_their_files_and_show_who_missed_one(app):
    question = ask(app, day2=SECOND_DAY.replace("Dee,East,4\n", ""), day1=FIRST)
    assert (question.kind, list(question.kinds)) == (Kind.PART, [Kind.PART, Kind.GROUP, Kind.MORE])
    assert [each.new_part.text() for each in question.places.rows] == ["Day 2", "Day 1"]
    assert [row[0] for row in rows_of(review(app).missing.table)] == ["Dee"]
    accept(app)
    assert app.contest.common_awards.parts == ("Day 1", "Day 2")
    assert scores(app) == [[("Kim", 95), ("Ada", 91), ("Kim", 72), ("Cy", 53), ("Dee", 40)]]
    app.choose("Undo")
    assert (app.contest.entrants, app.contest.common_awards.parts) == ({}, ())


def test_two_lists_cannot_give_one_person_the_same_part(app):
    question = ask(app, a=FIRST, b=SECOND_DAY)
    app.fill(question.places.rows[1].new_part, "Day 1")
    app.click("Review…")
    assert question.banner.text().startswith("a.csv and b.csv both give this score for Ada.")


def test_divisions_that_are_each_numbered_from_one_stay_apart_through_a_second_day(app):
    question = ask(app, final_junior=JUNIORS, final_senior=SENIORS)
    assert question.kind is Kind.GROUP
    take(app)
    assert group_names(app) == ["junior", "senior"]

    question = ask(app, senior_day2=SENIORS.replace("0\n", "\n"), junior_day2=JUNIORS.replace("0\n", "\n"))
    assert question.kind is Kind.PART
    assert [each.group.currentText() for each in question.places.rows] == ["senior", "junior"]
    assert not review(app).missing.table.rows
    accept(app)
    assert scores(app) == [[("Ada", 99), ("Ben", 77), ("Cy", 55)], [("Dee", 33), ("Eli", 22), ("Fay", 11)]]


def test_a_later_division_names_both_groups_and_its_rejudge_misses_nobody_of_the_other(app):
    load(app, JUNIORS)
    question = ask(app, Senior=SENIORS)
    app.fill(question.places.held.new_group, "Junior")
    take(app)
    assert group_names(app) == ["Junior", "Senior"]
    ask(app, again=SENIORS.replace("3,Fay,10\n", ""))
    assert [row[:3] for row in rows_of(review(app).missing.table)] == [["Fay", "3", "Senior"]]


def test_a_late_entry_to_a_contest_of_groups_must_be_given_one(app):
    ask(app, junior=JUNIORS, senior=SENIORS)
    take(app)
    question = ask(app, late="ID,Name,Score\n9,Gus,25\n")
    app.click(question.kinds[Kind.MORE])
    app.click("Review…")
    assert question.banner.text() == "late.csv: choose its “Group”."
    question.places.rows[0].group.choose(2)
    take(app)
    assert scores(app)[1][1] == ("Gus", 25)


def test_a_first_list_is_not_put_in_one_of_last_years_groups_unasked(app):
    groups = groups_with_tiers(app.contest, {"Junior": None, "Senior": None})
    edit(app, set_rules(app.contest, Awards(TOP_TWO), groups))
    question = ask(app, final=SENIORS)
    assert question.kind is Kind.MORE
    question.places.rows[0].group.choose(2)
    assert review(app).headline.text() == "3 contestants are added"
    accept(app)
    assert [group.key for group in final_results(app.contest)] == [2]


def test_a_list_with_every_part_is_read_as_their_sum_until_another_is_chosen(app):
    edit(app, set_rules(app.contest, Awards(TOP_TWO, parts=("Jury", "Public", "Extra"))))
    preview = app.drop(app.file("a.csv", "Name,Jury,Public,Extra\nAda,3,90,1\nBen,8,70,50\n"))
    assert preview.options.column.currentText() == "Jury + Public + Extra"
    assert preview.confirm.isEnabled()
    preview.options.column.choose(None)
    app.dialog(PartsDialog).columns.item(2).setCheckState(Qt.CheckState.Unchecked)
    app.click("OK")
    app.click(app.preview().confirm)
    assert scores(app) == [[("Ada", 93), ("Ben", 78)]]


def choose(app, preview, name, value):
    preview.options.choices[name].choose(value)
    app.preview()


def test_a_plain_list_is_offered_nothing_more(app):
    preview = app.drop(app.file("a.csv", "Name,Score\nAda,9\nBen,7\n"))
    options = preview.options
    extras = [options.column, options.choices["school_column"], options.choices["group_column"], preview.kept]
    assert not any(each.isVisible() for each in extras)


def test_the_school_the_group_and_a_sum_are_chosen_in_the_preview(app):
    content = "Name,Club,Hall,Jury,Public\nAda,Owls,Red,3,90\nBen,Bats,Blue,8,70\nCy,Owls,Red,5,10\n"
    preview = app.drop(app.file("a.csv", content))
    preview.options.column.choose(None)
    parts = app.dialog(PartsDialog)
    app.click("OK")
    assert parts.banner.text() == "Tick at least two columns."
    for at in range(parts.columns.count()):
        parts.columns.item(at).setCheckState(Qt.CheckState.Checked)
    app.click("OK")
    app.preview()
    choose(app, preview, "school_column", "Club")
    choose(app, preview, "group_column", "Hall")
    headings = [preview.grid.headerData(at, Qt.Orientation.Horizontal).split()[0] for at in range(5)]
    assert headings == ["Name", "School", "Group", "Part", "Part"]
    app.click(preview.confirm)
    assert scores(app) == [[("Ada", 93), ("Cy", 15)], [("Ben", 78)]]
    assert (group_names(app), app.contest.common_awards.parts) == (["Red", "Blue"], ("Jury", "Public"))
    assert app.contest.entrants[key_of(app, "Ben")].school == "Bats"
    app.choose("Undo")
    assert (group_names(app), app.contest.common_awards.parts) == ([""], ())


def test_ranks_that_follow_a_tie_break_load_before_it_is_set(app):
    preview = app.drop(app.file("a.csv", "Rank,Name,Solved,Penalty\n1,Ada,5,300\n2,Ben,4,100\n3,Cy,4,200\n"))
    assert "tied on 4" in preview.questions.text.text()
    assert preview.kept.isVisible()
    assert preview.kept.text().endswith("“Awards…”. These are kept: Penalty")
    app.click(preview.questions.buttons[0])
    app.click(app.preview().confirm)
    assert app.contest.entrants[key_of(app, "Cy")].figures == (("Penalty", 200),)


def test_the_copy_before_a_further_list_names_its_file(app):
    load(app, FIRST)
    ask(app, day2=SECOND_DAY)
    take(app)
    assert "day2.csv" in [copy.followed_by for copy in app.window.session.document.snapshots()]
