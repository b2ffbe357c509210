from gradeapp.engine.grades.scales import FIVE, NINE
from tests.reading.test_neis import term_summary
from tests.support.books import workbook
from tests.support.user import rows_of


def test_given_results_show_without_a_chart(app, tmp_path):
    path = tmp_path / "summary.xlsx"
    path.write_bytes(workbook(term_summary()))
    app.import_files(path)
    page = app.go("cohort").page
    assert page.summary.isHidden() and page.rules.isHidden()
    assert page.table.titles[-6:] == ["Total", "Raw score", "Achievement", "Rank", "Grade", "Remarks"]
    assert rows_of(page.table)[0][-6:-2] == ["92.57", "93", "A", "4(15)/532"]


def test_the_rule_bar_leaves_given_results_on_their_scale(app):
    app.import_files(app.file("summary.xlsx", workbook(term_summary())))
    app.go("ranks").rules.chosen.emit({"scale": NINE})
    assert {subject.scale for subject in app.term.subjects.values()} == {FIVE}
