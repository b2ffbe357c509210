import datetime
import io
import struct

import pytest
import xlwt

from gradeapp.reading.choices import Choices
from tests.support.books import imported, locked, read_data, workbook, zipped

SHOWN = [["ID", "Score"], [7, 0.85], [8, 0.5]]
AS_SEEN = {"Score": [("0007", "85"), ("0008", "50")]}


def shown_xlsx(error):
    def dress(sheet):
        for row in (2, 3):
            sheet.cell(row, 1).number_format, sheet.cell(row, 2).number_format = "0000", "0.0%"
        sheet.row_dimensions[3].hidden = True

    return workbook(SHOWN + [[9, "#N/A"]] * error, change=dress)


def shown_xls(error):
    loaded, data = xlwt.Workbook(), io.BytesIO()
    sheet = loaded.add_sheet("S")
    for row, values in enumerate(SHOWN):
        for column, value in enumerate(values):
            sheet.write(row, column, value, xlwt.easyxf(num_format_str=("0000", "0%")[column]))
    sheet.row(2).hidden = True
    if error:
        sheet.write(3, 0, 9)
        sheet.row(3).set_cell_error(1, 0x2A)
    loaded.save(data)
    return data.getvalue()


def shown_ods(error):
    def row(*cells, more=""):
        made = (
            f'<t:table-cell o:value-type="{kind}" o:value="{value}"><p:p>{text}</p:p></t:table-cell>'
            for kind, value, text in cells
        )
        return f'<t:table-row {more}>{"".join(made)}<t:table-cell t:number-columns-repeated="16000"/></t:table-row>'

    rows = row(("string", "", "ID"), ("string", "", "Score")) + row(("float", 7, "0007"), ("percentage", 0.85, "85%"))
    rows += row(("float", 8, "0008"), ("percentage", 0.5, "50%"), more='t:visibility="collapse"')
    rows += row(("float", 9, "9"), ("string", "", "#N/A")) * error + row(more='t:number-rows-repeated="1048000"')
    content = f'<o:d xmlns:o="o" xmlns:t="t" xmlns:p="p"><t:table t:name="S">{rows}</t:table></o:d>'
    return zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content})


def shown_xlsb(error):
    def record(kind, data=b""):
        return (bytes([kind]) if kind < 128 else bytes([kind & 127 | 128, kind >> 7])) + bytes([len(data)]) + data

    def text(value):
        return struct.pack("<I", len(value)) + value.encode("utf-16-le")

    cells = b""
    for row, values in enumerate(SHOWN + [[9, None]] * error):
        cells += record(0, struct.pack("<IIHBB5x", row, 0, 300, 0, 0x10 * (row == 2)))
        for column, value in enumerate(values):
            kind, data = (
                (6, text(value)) if isinstance(value, str) else (5, struct.pack("<d", value)) if value else (3, b"\x2a")
            )
            cells += record(kind, struct.pack("<II", column, (column + 1) * (kind == 5)) + data)
    styles = (
        record(615, struct.pack("<I", 1))
        + record(44, struct.pack("<H", 164) + text("0000"))
        + record(617, struct.pack("<I", 3))
    )
    styles += b"".join(record(47, struct.pack("<HH12x", 0, code)) for code in (0, 164, 9))
    return zipped(
        {
            "_rels/.rels": '<Relationships><Relationship Id="r" Target="xl/workbook.bin" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>',
            "xl/_rels/workbook.bin.rels": '<Relationships><Relationship Id="r" Target="worksheets/sheet1.bin" Type="x/worksheet"/></Relationships>',  # noqa: E501
            "xl/workbook.bin": record(156, struct.pack("<II", 0, 1) + text("r") + text("S"))
            + record(144)
            + record(157)
            + record(132),
            "xl/styles.bin": styles,
            "xl/worksheets/sheet1.bin": record(129)
            + record(148, struct.pack("<4I", 0, 3, 0, 1))
            + record(145)
            + cells
            + record(146),
        }
    )


def shown_spreadsheetml(error):
    def row(*cells, more=""):
        return (
            f"<Row {more}>"
            + "".join(f'<Cell StyleID="{s}"><Data Type="{kind}">{v}</Data></Cell>' for s, kind, v in cells)
            + "</Row>"
        )

    rows = row(("", "String", "ID"), ("", "String", "Score")) + row(("z", "Number", 7), ("p", "Number", 0.85))
    rows += (
        row(("z", "Number", 8), ("p", "Number", 0.5), more='Hidden="1"')
        + row(("", "Number", 9), ("", "Error", "#N/A")) * error
    )
    styles = '<Style ID="z"><NumberFormat Format="0000"/></Style><Style ID="p"><NumberFormat Format="Percent"/></Style>'
    sheet = f"<Worksheet><Table>{rows}</Table></Worksheet>"
    return f'<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">{styles}{sheet}</Workbook>'


@pytest.mark.parametrize("make", [shown_xlsx, shown_xls, shown_ods, shown_xlsb, shown_spreadsheetml])
def test_every_workbook_reads_as_the_person_saw_it(run, make):
    assert run.scores(make(error=False)) == AS_SEEN
    assert "1 hidden row is counted in." in run.json("grade", run.file(make(error=False)))["notes"]
    assert "row 4, column B (Score): “#N/A”" in run.refusal("grade", run.file(make(error=True)))


def test_messages_name_the_real_cell(run):
    rows = [[], [], [None, None, "Name", "Score"], [None, None, "A", datetime.date(2026, 1, 4)], [None, None, "B", 5]]
    assert "row 4, column D (Score): “2026-01-04” is a date" in run.refusal("grade", run.file(workbook(rows)))


def test_the_sheet_with_the_table_is_found_and_the_others_are_named(run):
    path = run.file(
        workbook(Cover=[["Results"], [2026]], One=[["Name", "Art"], ["A", 1]], Two=[["Name", "Art"], ["B", 2]])
    )
    assert "Several sheets hold marks: One, Two." in run.refusal("grade", path)
    assert run.json("grade", path, "--sheet", "One")["notes"] == ["Only the sheet One is read, not: Cover, Two"]
    assert run.scores(path, "--sheet", "Two") == {"Art": [("B", "2")]}
    assert run.scores(path, "--sheet", "*")["Art"] == [("A", "1"), ("B", "2")]


def test_merged_class_cells_and_html_spans(run):
    rows = [["반", "번호", "점수"], [1, 1, 5], [None, 2, 6], [2, 1, 7]]
    page = "<table><tr><th>반<th>번호<th>점수<tr><td rowspan=2>1<td>1<td>5<tr><td>2<td>6<tr><td>2<td>1<td>7</table>"
    for content in (workbook(rows, change=lambda sheet: sheet.merge_cells("A2:A3")), page):
        (subject,) = run.json("grade", run.file(content))["subjects"]
        assert [(s["class"], s["number"], s["score"]) for s in subject["students"]] == [
            ("1", "1", "5"),
            ("1", "2", "6"),
            ("2", "1", "7"),
        ]


def test_passwords(run, monkeypatch):
    path = run.file(locked("비밀"))
    assert "needs a password" in run.refusal("grade", path)
    monkeypatch.setenv("GRADEAPP_PASSWORD", "no")
    assert "password is wrong" in run.refusal("grade", path)
    monkeypatch.setenv("GRADEAPP_PASSWORD", "비밀")
    assert run.scores(path)["국어"][0] == ("가나다", "91")


def result_sheet(first, second, work, title="성적일람표"):
    return workbook(
        [
            [title],
            ["교과목 : 수학:대수(4)"],
            [
                "반/번호",
                "성명",
                "정기시험(60%)",
                None,
                "수행평가(40%)",
                "합계",
                "원점수",
                "성취도",
                "석차등급",
                "석차\n(동석차수)\n/수강자수",
            ],
            [None, None, "1회(30%)", "2회(30%)", "발표(40%)"],
            ["1/1", "가", first[0], second[0], work[0], 90.5, 91, "A", 3, "1/3"],
            ["1/2", "나", first[1], second[1], work[1], 62, 62, "D", 5, "2/3"],
            ["2/1", "다", first[2], second[2], work[2], 35, 35, "E", 7, "3/3"],
            ["평균", None, 1, 1, 1],
        ]
    )


RECEIVED = ([95, 60, 30], [80, 40, 20], [38, 32, 20])


@pytest.mark.parametrize(
    "marks", [RECEIVED, ([28.5, 18, 9], [24, 12, 6], [38, 32, 20]), ([95, 60, 30], [80, 40, 20], [95, 80, 50])]
)
def test_a_neis_result_sheet_is_never_weighted_twice(run, marks):
    assert run.scores(result_sheet(*marks), "--weighted") == {"대수": [("가", "90.5"), ("나", "62"), ("다", "35")]}


def test_checking_a_finished_sheet(run):
    assert run("check", run.file(result_sheet(*RECEIVED)))[:2] == (
        0,
        "15 figures checked, 0 in disagreement (NEIS rule, 9 grades).\n",
    )
    ran = run("check", run.file(result_sheet([95, 0, 90], *RECEIVED[1:])))
    assert ran.status == 1
    assert "나 (1-2), 대수, Total: the sheet says 62, but it should be 44." in ran.out
    assert "다 (2-1), 대수, Rank: the sheet says 3/3, but it should be 2/3." in ran.out


def test_checking_any_table(run):
    rows = "".join(
        f"S{at},{100 - at},{at},{1 if at < 4 else 2 if at < 8 else 3 if at < 14 else 4 if at < 19 else 5}\n"
        for at in range(1, 21)
    )
    ran = run("check", run.file("Name,Score,Rank,Grade\n" + rows), "--json")
    assert (ran.status, ran.out.count('"figure"')) == (1, 1)
    assert (
        '"scale": "5"' in ran.out
        and '"name": "S3", "subject": "Score", "figure": "grade", "stated": "1", "computed": "2"' in ran.out
    )
    assert "no ranks or grades" in run.refusal("check", run.file("Name,Score\nA,1\n"))


@pytest.mark.parametrize("labels", [["합계(원점수)", "성취도", "석차등급", "석차(동석차)", "수강자수"], [None] * 5])
def test_the_term_summary_fills_the_rank_table(run, labels):
    def student(number, name, *subjects):
        return [
            [*([number, name] if not at else [None, None]), labels[at], *(s[at] for s in subjects)] for at in range(5)
        ]

    rows = [
        ["학기말 성적 종합일람표"],
        ["2026학년도 1학기 1학년 3반"],
        [],
        ["번호", "성명", None, "공통국어1(4)", "체육1(2)"],
    ]
    rows += [[None, None, "평균", 70.1, 88], [None, None, "분포", "A(6.3)B(15.3)", "A(80)"]]
    rows += student(1, "가", ["92.57(93)", "A", 1, "4(15)", 532], ["90(90)", "A", None, None, 532])
    rows += student(2, "나", ["60.2(60)", "D", 2, "300", 532], ["80(80)", "A", None, None, 532])
    loaded = imported({"a.xlsx": workbook(rows)})
    key, _physical_education = loaded.subjects
    subject = loaded.subjects[key]
    assert (subject.name, subject.credits, loaded.results(key).head_count) == ("공통국어1", 4, 532)
    assert [(loaded.student(s).seat, str(loaded.outcome(key, s).standing)) for s in (1, 2)] == [
        ("3-1", "4(15)/532"),
        ("3-2", "300/532"),
    ]
    assert (
        "나 (3-2), 공통국어1, Grade: the sheet says 2, but it should be 5"
        in run("check", run.file(workbook(rows)), "--scale", "9").out
    )
    assert run.scores(workbook(rows))["공통국어1"] == [("가", "92.57"), ("나", "60.2")]


def test_pages_of_several_classes_keep_their_numbers_apart(run):
    def page(class_, first):
        return [
            ["정기시험 학급별 일람표"],
            [f"1학년 {class_}반"],
            ["번호", "성  명", "국어:문학(4)"],
            [1, "가", first],
            [2, "나", 50],
            ["평균", None, 1],
            [1, "/", 2, "학교"],
        ]

    (subject,) = run.json("grade", run.file(workbook(page(1, 90) + page(2, 80))))["subjects"]
    assert [(s["class"], s["score"]) for s in subject["students"]] == [
        ("1", "90"),
        ("1", "50"),
        ("2", "80"),
        ("2", "50"),
    ]


def test_a_class_that_misses_its_stated_count_is_pointed_out():
    rows = [["반\n번호", 1, 2], [1, 80, 70], [2, None, 60], [3, 50, None], ["응시생수", "2 명", "3 명"]]
    reading = read_data("a", workbook(rows), Choices())
    assert reading.summary() == "4 scores, 1 blank"
    assert reading.notes == ["Scores per class: 1: 2, 2: 2"]
    assert reading.mismatches == ["1 of 2 classes have as many scores as the file says sat the exam."]
    assert [question.text for question in reading.questions] == [
        "Check class 2: it has 2 scores, but the file says that 3 sat the exam."
    ]
