"""Each limit refuses the first thing over it. Work at the limits is in tests/benchmarks/limits.py."""

import re
from dataclasses import replace
from decimal import Decimal

import pytest

from gradeapp.cli.main import main
from gradeapp.document.document import Document
from gradeapp.engine import limits
from gradeapp.engine.contest.awards import Awards, Tier
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.events import GroupChange
from gradeapp.engine.contest.group import Group
from gradeapp.engine.contest.rehearsal import end_rehearsal, start_rehearsal
from gradeapp.engine.grades.counselling import Counselling
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import TermDetails, TermEdit
from gradeapp.engine.identity import names_differ
from gradeapp.engine.numbers import MAX_DIGITS
from gradeapp.errors import LimitError
from gradeapp.reading import limits as file_limits
from gradeapp.reading.choices import Choices
from gradeapp.reading.formats.delimited import read_delimited
from gradeapp.reading.formats.loading import load_file
from gradeapp.reading.reader import read_file
from gradeapp.reports.gradebook_files import export_results
from tests.support.commands import ROOT

LONG_NAME = "가" * (limits.MAX_NAME_LENGTH + 1)
LONG_TEXT = "가" * (limits.MAX_TEXT_LENGTH + 1)
MATHS = Subject("Maths", source=Source.SCORES, parts=(Part(1),))
# In the order of the page's rows.
STATED = (
    "MAX_FILE_BYTES",
    "MAX_UNPACKED_BYTES",
    "MAX_ROWS",
    "MAX_COLUMNS",
    "MAX_CELLS",
    "MAX_WORKBOOK_CELLS",
    "MAX_CELLS_TOGETHER",
    "MAX_DIFFERENT_MARKS",
    "MAX_PASTED_CELLS",
    "MAX_PICTURE_BYTES",
    "MAX_PICTURE_PIXELS",
    "MAX_STUDENTS",
    "MAX_MARKS",
    "MAX_MARK_COLUMNS",
    "MAX_RECORD_GRADES",
    "MAX_CONTESTANTS",
    "MAX_GROUPS",
    "MAX_TIERS",
    "MAX_NAME_LENGTH",
    "MAX_TEXT_LENGTH",
    "MAX_DIGITS",
    "MAX_HEAD_COUNT",
    "MAX_LINE_BYTES",
    "MAX_ANSWER_BYTES",
)


def figures_in(page):
    rows = re.findall(r"^\| .+? \| ([\d,]+)( ?MB)? \|", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [int(figure.replace(",", "")) * (2**20 if unit else 1) for figure, unit in rows]


def test_the_page_states_every_limit_as_the_code_has_it_in_each_language():
    named = {**vars(limits), **vars(file_limits), "MAX_DIGITS": MAX_DIGITS}
    assert set(STATED) == {name for name in named if name.startswith("MAX_")}
    docs = ROOT / "docs"
    for page in (docs / "limits.md", *docs.glob("*/limits.md")):
        assert figures_in(page) == [named[name] for name in STATED], page


def in_term(**changes):
    return GradebookEdit.of_term(1, TermEdit(**changes))


def tiers(count):
    return tuple(Tier(f"Award {at}", places=at) for at in range(1, count + 1))


@pytest.mark.parametrize(
    "edit",
    [
        in_term(students={1: Student(name=LONG_NAME)}),
        in_term(students={1: Student(id=LONG_NAME)}),
        in_term(subjects={1: replace(MATHS, name=LONG_NAME)}),
        in_term(subjects={1: replace(MATHS, parts=(Part(1, LONG_NAME),))}),
        in_term(subjects={1: replace(MATHS, head_count=10**20)}),
        in_term(subjects={1: replace(MATHS, frequencies=((Decimal(1), limits.MAX_HEAD_COUNT), (Decimal(2), 1)))}),
        in_term(subjects={1: replace(MATHS, parts=tuple(map(Part, range(limits.MAX_MARK_COLUMNS + 1))))}),
        in_term(details=TermDetails(name=LONG_NAME)),
        GradebookEdit(counselling={1: Counselling(notes=LONG_TEXT)}),
    ],
)
def test_the_gradebook_refuses_an_edit_over_a_limit(document, edit):
    with pytest.raises(LimitError):
        document.edit_gradebook(edit)
    assert document.is_empty


@pytest.mark.parametrize(
    "edit",
    [
        ContestEdit(entrants={1: Entrant(name=LONG_NAME)}),
        ContestEdit(entrants={1: Entrant(school=LONG_NAME)}),
        ContestEdit(entrants=dict.fromkeys(range(limits.MAX_CONTESTANTS + 1), Entrant())),
        ContestEdit(events=(Awards(tiers(limits.MAX_TIERS + 1)),)),
        ContestEdit(events=(Awards((Tier("gold", places=10**20),)),)),
        ContestEdit(events=(GroupChange(2, Group("North", tiers(limits.MAX_TIERS + 1))),)),
        ContestEdit(events=tuple(GroupChange(key, Group(str(key))) for key in range(2, limits.MAX_GROUPS + 2))),
        ContestEdit(show={"title": LONG_NAME}),
        ContestEdit(show={"award_wording": LONG_TEXT}),
        ContestEdit(show={"field_size": 10**20}),
    ],
)
def test_the_contest_refuses_an_edit_over_a_limit(document, edit):
    with pytest.raises(LimitError):
        document.edit_contest(edit, confirmed=True)
    assert document.is_empty


def test_students_and_marks_are_counted_with_those_that_are_there(document, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STUDENTS", 3)
    monkeypatch.setattr(limits, "MAX_MARKS", 2)
    one = Decimal(1)
    students = dict.fromkeys((1, 2, 3), Student(name=LONG_NAME[1:]))
    document.edit(TermEdit(students=students, subjects={1: MATHS}, cells={1: {1: one, 2: one}}))
    with pytest.raises(LimitError, match="4 students"):
        document.edit_gradebook(GradebookEdit.of_term(2, TermEdit(students={1: Student()})))
    with pytest.raises(LimitError, match="3 marks"):
        document.edit(TermEdit(cells={1: {3: one}}))
    document.edit(TermEdit(cells={1: {1: None, 2: Decimal(5), 3: one}}))
    assert document.term.cells[1] == {2: 5, 3: 1}


def test_a_document_that_is_over_the_limits_opens_and_can_be_worked_in(tmp_path, monkeypatch):
    path = tmp_path / "old.gradeapp"
    student = Student(name=LONG_NAME)
    awards = Awards(tiers(limits.MAX_TIERS + 1))
    with monkeypatch.context() as earlier:
        for name in ("MAX_NAME_LENGTH", "MAX_TIERS", "MAX_HEAD_COUNT"):
            earlier.setattr(limits, name, 10**15)
        old = Document.create(path)
        old.edit(TermEdit(students={1: student, 2: Student()}, subjects={1: replace(MATHS, head_count=10**14)}))
        old.edit_contest(ContestEdit(entrants={1: Entrant(name=LONG_NAME)}, events=(awards,)), confirmed=True)
        old.close()
    monkeypatch.setattr(limits, "MAX_STUDENTS", 1)
    document = Document(path)
    document.edit(TermEdit(students={1: student._replace(left=True)}))
    document.edit(TermEdit(subjects={1: replace(document.term.subjects[1], name="Algebra")}))
    document.edit(TermEdit(students={1: None}))
    document.step_gradebook(back=True)
    change = ContestEdit(entrants={1: Entrant(name=LONG_NAME, id="7")}, events=(replace(awards, without_zeros=True),))
    document.edit_contest(change, confirmed=True)
    assert document.term.students[1] == student._replace(left=True)
    assert document.contest.common_awards.without_zeros
    document.close()


def test_a_contest_that_is_over_the_limits_comes_back_from_a_rehearsal(document, monkeypatch):
    entrants = {1: Entrant(name=LONG_NAME), 2: Entrant(name="Bo", withdrawn=True)}
    with monkeypatch.context() as earlier:
        earlier.setattr(limits, "MAX_NAME_LENGTH", 1000)
        document.edit_contest(ContestEdit(entrants=entrants, events=(Awards((Tier(LONG_NAME, places=1),)),)))
    monkeypatch.setattr(limits, "MAX_CONTESTANTS", 1)
    document.edit_contest(ContestEdit(events=(Awards(tiers(1)),)))
    document.edit_contest(start_rehearsal(document.contest), confirmed=True)
    document.edit_contest(end_rehearsal(document.contest), confirmed=True)
    assert document.contest.entrants == entrants


def test_a_head_count_that_is_over_the_limit_may_fall_but_not_rise(document, monkeypatch):
    def count(students):
        document.edit(TermEdit(subjects={1: replace(MATHS, head_count=students)}))

    count(100)
    monkeypatch.setattr(limits, "MAX_HEAD_COUNT", 10)
    count(99)
    with pytest.raises(LimitError):
        count(100)
    assert document.term.subjects[1].head_count == 99


def wide(separator, rows):
    header = separator.join(f"q{at}" for at in range(50_000))
    return header + "\n" + (separator.join(["1"] * 50_000) + "\n") * rows


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *[(wide(separator, rows), "2,000 columns") for separator in ",\t" for rows in (0, 1, 2, 5)],
        (wide(" ", 1), "limit"),
        (("Ann " + "1 " * 50_000 + "\n") * 2, "2,000 columns"),
        (f"name,score\nAnn,1\n{LONG_NAME},2\n", "row 3: “가"),
        (f"name,{LONG_NAME}\nAnn,1\nBo,2\n", "200 characters"),
        (f"name,score,remark\nAnn,1,\nBo,2,{LONG_TEXT}\n", "32,767 characters"),
        ('name,score\n"' + "x," * 100_000 + '",1\nBo,2\n', "32,767 characters"),
        ("x" * 3_000_000, "32,767 characters"),
        ("score,count\n90,999999999999999\n80,5\n", "999,999,999,999"),
    ],
    ids=lambda value: str(len(value)),
)
def test_the_command_refuses_a_file_over_a_limit(tmp_path, capsys, text, words):
    (path := tmp_path / "marks.csv").write_text(text, encoding="utf-8")
    assert main(["grade", str(path)]) == 2
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(
    ("module", "limit", "command", "copies", "words"),
    [
        (file_limits, "MAX_DIFFERENT_MARKS", ["grade"], 1, "2 different marks"),
        (file_limits, "MAX_CELLS_TOGETHER", ["grade"], 2, "Together the files"),
        (limits, "MAX_STUDENTS", ["grade"], 1, "3 students"),
        (limits, "MAX_CONTESTANTS", ["awards", "--percent=30"], 1, "3 contestants"),
        (limits, "MAX_TIERS", ["awards", "--tier=a=1%", "--tier=b=2%", "--tier=c=3%"], 1, "3 awards"),
    ],
)
def test_the_commands_count_what_they_read(tmp_path, capsys, monkeypatch, module, limit, command, copies, words):
    (path := tmp_path / "marks.csv").write_text("name,score\nAnn,91\nBo,82\nCy,73\n")
    monkeypatch.setattr(module, limit, 2)
    assert main([*command, *[str(path)] * copies]) == 2
    assert words in capsys.readouterr().err


def test_a_head_count_of_21_digits_is_refused_by_place(tmp_path, capsys):
    (path := tmp_path / "ranks.txt").write_text(f"{10**20} 1\n5\n")
    assert main(["ranks", str(path)]) == 2
    assert "row 1, column 1: A head-count may be at most" in capsys.readouterr().err


@pytest.mark.parametrize("before", [0, 1, 20_000, limits.MAX_TEXT_LENGTH - 1, limits.MAX_TEXT_LENGTH])
def test_a_cell_is_measured_exactly_wherever_it_lies(before):
    start = "a" * before + ","
    assert read_delimited(start + LONG_TEXT[1:] + ",1\n", ",").rows[0][1] == LONG_TEXT[1:]
    with pytest.raises(LimitError):
        read_delimited(start + LONG_TEXT + ",1\n", ",")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_an_export_with_control_characters_in_names_is_read_back(document, tmp_path, suffix):
    names = [f"Ann{chr(code)}Lee {code}" for code in (*range(32), 0x7F, 0x85, 0x2028, 0xFFFE, 0xFFFF)] + ["\1=1+1"]
    students = {key: Student(name=name) for key, name in enumerate(names, 1)}
    marks = {key: Decimal(50 + key) for key in students}
    document.edit(TermEdit(students=students, subjects={1: replace(MATHS, name="Ma\0\1\2ths")}, cells={1: marks}))
    export_results(path := tmp_path / f"results{suffix}", document.term, [1])
    reading = read_file(load_file(path.name, path.read_bytes()), Choices())
    (table,) = reading.tables
    assert not reading.problems
    assert table.columns[0].cells == marks
    assert not any(names_differ(read.name, name) for read, name in zip(table.students, names, strict=True))
