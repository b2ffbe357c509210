"""A formula that was never calculated, or that failed, is never a zero or an absence."""

import io
import struct
import zipfile

import pytest
import xlsxwriter
import xlwt

from tests.support.books import workbook, zipped

WITH_ZERO = {"Score": [("Ann", "90"), ("Bo", "0")]}
WITHOUT_BO = {"Score": [("Ann", "90")]}
ROWS = [["Name", "Score"], ["Ann", 90], ["Bo", 70]]


def members_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def by_xlsxwriter(write, calculation="auto"):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        book.set_calc_mode(calculation)
        sheet = book.add_worksheet()
        for row, cells in enumerate(ROWS):
            sheet.write_row(row, 0, cells)
        write(sheet)
    return data.getvalue()


def xlsx(cell, settings=""):
    members = members_of(by_xlsxwriter(lambda sheet: None))
    sheet = "xl/worksheets/sheet1.xml"
    members[sheet] = members[sheet].replace(b'<c r="B3"><v>70</v></c>', f'<c r="B3" {cell}</c>'.encode())
    members["xl/workbook.xml"] = members["xl/workbook.xml"].replace(b'fullCalcOnLoad="1"', settings.encode())
    return zipped(members)


def by_xlwt(score, writer="None"):
    book = xlwt.Workbook()
    book.owner = writer
    sheet = book.add_sheet("Marks")
    for row, cells in enumerate([*ROWS[:2], ["Bo", score]]):
        for column, value in enumerate(cells):
            sheet.write(row, column, value)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def xls(result, writer="None"):
    data = by_xlwt(xlwt.Formula("B2-90")).replace(struct.pack("<Q", 0xFFFF000000000003), result)
    return data.replace(b"None" + b" " * 3, b"\x04\0\0" + writer.encode())


def ods(cell):
    def text(words):
        return f'<t:table-cell o:value-type="string"><p:p>{words}</p:p></t:table-cell>'

    rows = [text("Name") + text("Score"), text("Ann") + text(90), text("Bo") + f"<t:table-cell {cell}</t:table-cell>"]
    table = "".join(f"<t:table-row>{row}</t:table-row>" for row in rows)
    content = f'<o:d xmlns:o="o" xmlns:t="t" xmlns:p="p"><t:table t:name="S">{table}</t:table></o:d>'
    return zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content})


def spreadsheetml(kind, value, settings=""):
    def text(words):
        return f'<Cell><Data Type="String">{words}</Data></Cell>'

    formula = f'<Cell Formula="=R2C2-90"><Data Type="{kind}">{value}</Data></Cell>'
    rows = [text("Name") + text("Score"), text("Ann") + text(90), text("Bo") + formula]
    table = "".join(f"<Row>{row}</Row>" for row in rows)
    sheet = f"<Worksheet><Table>{table}</Table></Worksheet>"
    return f'<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">{settings}{sheet}</Workbook>'


def xlsb(*, calculate_on_load):
    def record(kind, data=b""):
        head = [kind] if kind < 128 else [kind & 127 | 128, kind >> 7]
        return bytes([*head, len(data)]) + data

    def text(value):
        return struct.pack("<I", len(value)) + value.encode("utf-16-le")

    cells = b""
    for row, values in enumerate([["Name", "Score"], ["Ann", "90"], ["Bo"]]):
        cells += record(0, struct.pack("<IIH7x", row, 0, 300))
        for column, value in enumerate(values):
            cells += record(6, struct.pack("<II", column, 0) + text(value))
    cells += record(9, struct.pack("<IIdHI3sI", 1, 0, 0.0, 0, 3, b"\x1e\0\0", 0))
    settings = record(157, struct.pack("<24xH", calculate_on_load))
    sheet = record(156, struct.pack("<II", 0, 1) + text("r") + text("S"))
    extent = record(148, struct.pack("<4I", 0, 2, 0, 1))
    root = members_of(workbook(ROWS))["_rels/.rels"].replace(b"workbook.xml", b"workbook.bin")
    link = '<Relationship Id="r" Target="worksheets/sheet1.bin" Type="x/worksheet"/>'
    return zipped(
        {
            "_rels/.rels": root,
            "xl/_rels/workbook.bin.rels": f"<Relationships>{link}</Relationships>",
            "xl/workbook.bin": sheet + record(144) + settings + record(132),
            "xl/worksheets/sheet1.bin": record(129) + extent + record(145) + cells + record(146),
        }
    )


ODS_ZERO = 't:formula="of:=[.B2]-90" o:value-type="float" o:value="0">'
UNREADABLE = {
    "XlsxWriter": by_xlsxwriter(lambda sheet: sheet.write_formula("B3", "=B2-5")),
    "XlsxWriter, manual": by_xlsxwriter(lambda sheet: sheet.write_formula("B3", "=B2-5"), "manual"),
    "XlsxWriter, array": by_xlsxwriter(lambda sheet: sheet.write_array_formula("B2:B3", "{=C2:C3+5}")),
    "openpyxl": workbook([*ROWS[:2], ["Bo", "=B2-5"]]),
    "xlsx, text with no value": xlsx('t="str"><f>B2-5</f>'),
    "xlsx, blank in place of a value": xlsx('t="str"><f>B2-5</f><v></v>', 'fullCalcOnLoad="true"'),
    "xlsb": xlsb(calculate_on_load=True),
    "xlwt": by_xlwt(xlwt.Formula("B2-5")),
    "xls, 0 in place of a value": xls(bytes(8)),
    "ods, no value": ods('t:formula="of:=[.B2]-5" o:value-type="float">'),
    "ods, 0 in place of a value": ods(ODS_ZERO),
    "ods, #VALUE!": ods(ODS_ZERO + "<p:p>#VALUE!</p:p>"),
    "ods, Err:502": ods(ODS_ZERO + "<p:p>Err:502</p:p>"),
    "SpreadsheetML, no value": spreadsheetml("Number", "", "<ExcelWorkbook/>"),
    "SpreadsheetML, by a script": spreadsheetml("Number", 0),
    "SpreadsheetML, saved uncalculated": spreadsheetml("Number", 0, "<ExcelWorkbook><Uncalced/></ExcelWorkbook>"),
    "SpreadsheetML, error": spreadsheetml("Error", "", "<ExcelWorkbook/>"),
}
ZEROS = {
    "xlsx": xlsx("><f>B2-90</f><v>0</v>"),
    "xlsb": xlsb(calculate_on_load=False),
    "xls": xls(bytes(8), writer="Calc"),
    "ods": ods(ODS_ZERO + "<p:p>0</p:p>"),
    "SpreadsheetML": spreadsheetml("Number", 0, "<ExcelWorkbook/>"),
}
BLANKS = {
    "xlsx": xlsx('t="str"><f>""</f><v></v>'),
    "xls": xls(struct.pack("<Q", 0xFFFF000000000003), writer="Calc"),
    "ods": ods('t:formula="of:=T(1)"><p:p/>'),
    "SpreadsheetML": spreadsheetml("String", "", "<ExcelWorkbook/>"),
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_a_formula_without_a_result_is_unreadable(run, kind):
    assert "row 3, column B (Score)" in run.refusal("grade", run.file(UNREADABLE[kind]))


@pytest.mark.parametrize("kind", ZEROS)
def test_a_calculated_zero_is_a_score(run, kind):
    assert run.scores(ZEROS[kind]) == WITH_ZERO


@pytest.mark.parametrize("kind", BLANKS)
def test_a_calculated_blank_is_an_absence(run, kind):
    assert run.scores(BLANKS[kind]) == WITHOUT_BO


def test_a_zero_among_results_that_a_library_was_given_is_a_score(run):
    def write(sheet):
        sheet.write_formula("B2", "=45*2", value=90)
        sheet.write_formula("B3", "=45*0", value=0)

    assert run.scores(by_xlsxwriter(write)) == WITH_ZERO


@pytest.mark.parametrize(("old", "new"), [("/", "\\"), ("xl/", ""), ("xl/", "book/")])
def test_the_parts_of_a_workbook_are_found_wherever_they_are(run, old, new):
    def dress(sheet):
        sheet["B3"].number_format = "0%"

    members = {}
    for name, content in members_of(workbook([*ROWS[:2], ["Bo", 0.7]], change=dress)).items():
        if old == "xl/":
            content = content.replace(old.encode(), new.encode())
        members[name.replace(old, new)] = content
    assert run.scores(zipped(members)) == {"Score": [("Ann", "90"), ("Bo", "70")]}


@pytest.mark.parametrize("count", [0, 2, 9])
def test_an_xls_that_miscounts_its_strings(run, count):
    data = by_xlwt(70)
    counts = struct.pack("<II", 4, 4)
    assert data.count(counts + b"\x04\0\0Name") == 1
    data = data.replace(counts + b"\x04\0\0Name", struct.pack("<II", 4, count) + b"\x04\0\0Name")
    assert run.scores(data) == {"Score": [("Ann", "90"), ("Bo", "70")]}
