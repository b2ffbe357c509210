import io
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gradeapp.engine.grades.term import Term
from gradeapp.errors import InputError
from gradeapp.reading.choices import Choices
from gradeapp.reading.joining import join
from gradeapp.reading.plan import plan_import
from tests.support.books import read_data, workbook, zipped
from tests.support.commands import COMMAND, INPUTS, ROOT

SAMPLES = [path.read_bytes() for path in sorted(INPUTS.iterdir())]
ARCHIVES = [data for data in SAMPLES if data.startswith(b"PK")]
damages = st.lists(
    st.tuples(
        st.floats(0, 1), st.integers(0, 40), st.binary(max_size=4) | st.sampled_from([b'"', b",", b"\n", b"<", b"99"])
    ),
    max_size=4,
)
WORDS = """Name ID 반 번호 반/번호 Score 합계 Rank 석차등급 수강자수 Subject Count official Rule Scale Tie-break
    비고 만점 Weight 평균 Max 표준점수 계 응시생수 종합일람표 국어:문학(4) 1회(30%) (50%)
    1 2 0 85.5 1,234 4(15)/532 1/4 8O 결시 미이수 #N/A / A B neis fixed"""


def damaged(data, changes):
    for where, length, patch in changes:
        at = int(where * len(data))
        data = data[:at] + patch + data[at + length :]
    return data


def assert_result_or_refusal(data, **choices):
    try:
        reading = read_data("file", data, Choices(**choices))
    except InputError as refusal:
        assert len(str(refusal)) > 10
        return
    assert all(map(reading.describe, reading.problems)) and reading.summary()
    if not reading.problems:
        loaded = Term()
        loaded.apply(plan_import(loaded, join([reading]).table).edit)
        assert all(
            loaded.results(key).cohort.bands for key, subject in loaded.subjects.items() if subject.source != "ranks"
        )


@settings(max_examples=600)
@given(st.sampled_from(SAMPLES), damages, st.floats(0.2, 3))
def test_damaged_files(sample, changes, kept):
    assert_result_or_refusal(damaged(sample, changes)[: int(kept * len(sample))])


@settings(max_examples=300)
@given(
    st.sampled_from(ARCHIVES),
    damages,
    st.sampled_from(["sheet1.xml", "content.xml", "workbook.xml", "styles.xml", "Strings.xml"]),
)
def test_damage_inside_a_sound_archive(sample, changes, member):
    with zipfile.ZipFile(io.BytesIO(sample)) as archive:
        members = {name: damaged(archive.read(name), changes * name.endswith(member)) for name in archive.namelist()}
    assert_result_or_refusal(zipped(members))


@settings(max_examples=700)
@given(
    st.lists(st.lists(st.sampled_from(["", "", "1", "7", *WORDS.split()]), max_size=6), max_size=8),
    st.sampled_from([None, True, False]),
)
def test_tables_of_jumbled_words(rows, as_ranks):
    assert_result_or_refusal("".join("\t".join(row) + "\n" for row in rows).encode(), as_ranks=as_ranks)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"%PDF-1.7 ...", "PDF"),
        (b"HWP Document File V3.00", "HWP"),
        (zipped({"mimetype": "application/hwp+zip"}), "HWP"),
        (zipped({"word/document.xml": "<x/>"}), "not a spreadsheet"),
        (b"SCDSA002\0\x01\x02", "DRM"),
        (b"\x89PNG\r\n", "not a spreadsheet"),
        (bytes(range(256)), "not a spreadsheet"),
        (ARCHIVES[0][:2000], "cut short"),
        ((INPUTS / "excel97.xls").read_bytes()[:2000], "cut short"),
        (b"<table><tr><td>Score<tr><td>8", "cut short"),
    ],
    ids=range(10),
)
def test_the_wrong_kind_of_file_is_named(run, data, words):
    assert words in run.refusal("grade", run.file(data))


def write_large(path):
    with path.open("wb") as file:
        file.truncate(201 * 2**20)


def write_bomb(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/workbook.xml", "w") as member,
    ):
        for _piece in range(65):
            member.write(b" " * 2**24)


def far_cell(place):
    return lambda path: path.write_bytes(workbook([["Score"], [1]], change=lambda sheet: sheet.__setitem__(place, 1)))


def repeated_ods(path):
    row = '<table-row number-rows-repeated="1000000">'
    row += '<table-cell number-columns-repeated="1000"><p>1</p></table-cell></table-row>'
    path.write_bytes(zipped({"mimetype": "spreadsheet", "content.xml": f"<d><table>{row}</table></d>"}))


def many_sheets_ods(path):
    row = '<table-row number-rows-repeated="1000">'
    row += '<table-cell number-columns-repeated="1000"><p>1</p></table-cell></table-row>'
    sheets = f"<table>{row}</table>" * 500
    path.write_bytes(zipped({"mimetype": "spreadsheet", "content.xml": f"<d>{sheets}</d>"}))


@pytest.mark.parametrize(
    ("write", "words"),
    [
        (many_sheets_ods, "3,000,000 cells"),
        (write_large, "100 MB"),
        (write_bomb, "300 MB"),
        (far_cell("XFD1048576"), "2,000 columns"),
        (far_cell("BA1000000"), "10,001,000 cells"),
        (repeated_ods, "10,001,000 cells"),
        (lambda path: path.write_bytes(b"1\n" * 1_100_001), "1,100,000 rows"),
        (lambda path: path.write_bytes((b"a," * 2001 + b"\n") * 5), "2,000 columns"),
        (lambda path: path.write_bytes((b"1," * 40 + b"1\n") * 800_000), "10,001,000 cells"),
        (lambda path: path.write_bytes(b"10 " * 25_000_000), "limit"),
        (lambda path: path.write_bytes(b"Name,Score\n" + b"10," * 25_000_000), "limit"),
    ],
)
def test_files_past_the_limits_are_refused_within_a_memory_cap(tmp_path, write, words):
    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (1500 * 2**20,) * 2)

    write(path := tmp_path / "large")
    ran = subprocess.run(
        [*COMMAND, "grade", path],
        cwd=ROOT,
        capture_output=True,
        text=True,
        preexec_fn=cap if sys.platform == "linux" else None,
    )
    path.unlink()
    assert (ran.returncode, ran.stdout) == (2, "")
    assert words in ran.stderr
