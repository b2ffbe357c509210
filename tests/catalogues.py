"""python tasks.py translate: brings each .po in line with the source, and compiles it."""

import io
import sys

from babel.messages import Catalog, extract, mofile, pofile

from gradeapp.i18n import LANGUAGES
from gradeapp.paths import resource
from tests.support.commands import ROOT

TRANSLATED = [code for code in LANGUAGES if code != "en"]
KEYWORDS = {"_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


def source_messages():
    """Pairs of a message and its context."""
    found = extract.extract_from_dir(ROOT / "gradeapp", keywords=KEYWORDS)
    pairs = {(message, context) for _file, _line, message, _comments, context in found}
    return sorted(pairs, key=lambda pair: (singular(pair[0]), pair[1] or ""))


def singular(message):
    return message if isinstance(message, str) else message[0]


def path_of(code, suffix):
    return resource("locale", code, "LC_MESSAGES", f"gradeapp.{suffix}")


def read_catalogue(code):
    with path_of(code, "po").open("rb") as file:
        return pofile.read_po(file, locale=code)


def compiled(catalogue):
    data = io.BytesIO()
    mofile.write_mo(data, catalogue)
    return data.getvalue()


def update(code):
    """Returns the messages that still need a translation."""
    old = read_catalogue(code)
    dates = {"creation_date": old.creation_date, "revision_date": old.creation_date}
    team = dict.fromkeys(("last_translator", "language_team", "msgid_bugs_address"), "GradeApp")
    new = Catalog(
        code,
        project="GradeApp",
        version="1",
        header_comment="# Machine-made translations.",
        fuzzy=False,
        **dates,
        **team,
    )
    for message, context in source_messages():
        earlier = old.get(message, context)
        is_known = earlier is not None and earlier.pluralizable != isinstance(message, str)
        new.add(message, earlier.string if is_known else None, context=context).flags.clear()
    with path_of(code, "po").open("wb") as file:
        pofile.write_po(file, new, width=None)
    path_of(code, "mo").write_bytes(compiled(read_catalogue(code)))
    return [message.id for message in new if not singular(message.string or "")]


if __name__ == "__main__":
    missing = [f"{code}: {message!r}" for code in TRANSLATED for message in update(code)]
    sys.exit("\n".join(["Not translated yet:", *missing]) if missing else 0)
