"""The organizer's wording of a certificate, and how its placeholders are filled."""

import re
from collections.abc import Iterable, Mapping

from gradeapp.i18n import _
from gradeapp.reports.pages.blocks import CertificateLine, Emphasis

PLACEHOLDERS = ("name", "school", "award", "place", "score", "group", "contest", "date")
_PLACEHOLDER = re.compile(r"[{｛]\s*([^{}｛｝\n]*?)\s*[}｝]")  # an input method may type wide braces
_WORD_WITH_A_BRACE = re.compile(r"\S*[{}｛｝]\S*")
_SEPARATOR = " · "
_ALONE_ON_A_LINE = {"name": Emphasis.NAME, "award": Emphasis.AWARD}


def usual_award_wording() -> str:
    return _(
        "Certificate of Achievement\n"
        "This certificate is presented to\n"
        "{name}\n"
        "{school}\n"
        "in recognition of an outstanding result\n"
        "{award}\n"
        "{contest} · {group}\n"
        "Place {place} · Score {score}"
    )


def usual_participation_wording() -> str:
    return _(
        "Certificate of Participation\n"
        "This certificate is presented to\n"
        "{name}\n"
        "{school}\n"
        "with our thanks for taking part\n"
        "{contest} · {group}"
    )


def braced(names: Iterable[str]) -> str:
    return " ".join(f"{{{name}}}" for name in names)


def placeholders_in(text: str) -> list[str]:
    return [name.casefold() for name in _PLACEHOLDER.findall(text)]


def wording_fault(wording: str) -> str:
    """The first thing in braces that would be printed as it stands."""
    for number, line in enumerate(wording.splitlines(), 1):
        unknown = [found[0] for found in _PLACEHOLDER.finditer(line) if found[1].casefold() not in PLACEHOLDERS]
        unknown += _WORD_WITH_A_BRACE.findall(_PLACEHOLDER.sub(" ", line))
        if unknown:
            return _("Line {number}: “{text}” is not a placeholder.").format(number=number, text=unknown[0])
    return ""


def _kept_phrases(line: str, values: Mapping[str, str]) -> list[str]:
    """A phrase is left out if all its placeholders are empty, as “Place {place}” is for a guest."""
    kept = []
    for phrase in line.split(_SEPARATOR):
        names = placeholders_in(phrase)
        if not names or any(values.get(name) != "" for name in names):
            kept.append(phrase)
    return kept


def gaps_in(wording: str, values: Mapping[str, str]) -> list[str]:
    """The empty placeholders in the middle of what is printed."""
    phrases = [phrase for line in wording.splitlines() for phrase in _kept_phrases(line, values)]
    return [name for phrase in phrases for name in placeholders_in(phrase) if values.get(name) == ""]


def filled_lines(wording: str, values: Mapping[str, str]) -> list[CertificateLine]:
    lines = []
    for at, line in enumerate(wording.strip().splitlines()):
        phrases = _kept_phrases(line, values)
        if phrases:
            text = _PLACEHOLDER.sub(lambda found: values.get(found[1].casefold(), found[0]), _SEPARATOR.join(phrases))
            lines.append(CertificateLine(text=text.strip(), emphasis=_emphasis(line, is_first=at == 0)))
    return lines


def _emphasis(line: str, *, is_first: bool) -> Emphasis:
    alone = _PLACEHOLDER.fullmatch(line.strip())
    if alone and alone[1].casefold() in _ALONE_ON_A_LINE:
        return _ALONE_ON_A_LINE[alone[1].casefold()]
    return Emphasis.HEADING if is_first else Emphasis.PLAIN
