import subprocess
import sys

import pytest

from gradeapp.errors import InputError
from gradeapp.reading.formats import encodings
from gradeapp.reading.formats.encodings import decode
from tests.support.commands import ROOT

DIGITS = "".join(f"{at},{at % 100}\r\n" for at in range(30_000))
KOREAN = "".join(f"{name},85\r\n" for name in ("김민준", "이서연", "박도윤", "최하은"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp949"])
@pytest.mark.parametrize(
    "text",
    ["번호,점수\r\n" + DIGITS, DIGITS + KOREAN, KOREAN * 5000],
    ids=["header over digits", "names far down", "more than chardet looks at"],
)
def test_the_telling_lines_are_found_anywhere(text, encoding):
    decoded = decode(text.encode(encoding))
    assert decoded.text.splitlines() == text.splitlines()
    assert decoded.guessed == (encoding == "cp949")


@pytest.mark.parametrize("text", ["José,1\n", "\ufeffName,Score\n", "姓名,成绩\n王𠮷,1\n", KOREAN])
def test_utf8_is_what_chardet_would_say(monkeypatch, text):
    quick = decode(text.encode())
    monkeypatch.setattr(encodings, "_as_utf8", lambda data: None)
    assert decode(text.encode()) == quick


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp949", "이름 김민준 이서연 박도윤"),
        ("gb18030", "姓名 王伟 李芳 张敏"),
        ("cp932", "氏名 佐藤翔 鈴木花子 高橋太郎"),
    ],
)
def test_names_are_not_drowned_by_the_marks_beside_them(encoding, names):
    text = "".join(name + ",85.5" * 80 + "\n" for name in names.split())
    assert decode(text.encode(encoding)).encoding == encoding


def test_utf8_does_not_load_chardet():
    program = "import sys; from gradeapp.reading.formats.encodings import decode\n"
    program += "decode(b'1,2'); decode(b'Zo\\xc3\\xab'); print('chardet' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).strip() == "False"


def test_the_users_choice_overrules():
    decoded = decode("점수".encode("cp949"), "cp1252")
    assert (decoded.text, decoded.guessed) == ("Á¡¼ö", False)


@pytest.mark.parametrize(
    ("data", "encoding", "words"),
    [
        (KOREAN.encode() * 6000 + b"Zo\xeb,1\n", None, "Line 24001 is not UTF-8"),
        (b"Name\n" + KOREAN.encode("cp949"), "utf-8", "Line 2 is not UTF-8"),
        (b"Name", "klingon", "not a known encoding"),
    ],
    ids=["damaged far down", "wrong choice", "unknown choice"],
)
def test_text_that_does_not_decode_is_refused(data, encoding, words):
    with pytest.raises(InputError, match=words):
        decode(data, encoding)
