"""The Korean curriculum's subject groups (교과군), and their mixes, in the user's language."""

from gradeapp.i18n import _


def group_title(name: str) -> str:
    """A group that the school has named itself stays as it is."""
    titles = {
        "국어": _("Korean language"),
        "수학": _("Mathematics"),
        "영어": _("English language"),
        "사회": _("Social studies"),
        "과학": _("Sciences"),
        "국수영": _("Core three"),
        "국수영사": _("Core + social"),
        "국수영과": _("Core + science"),
        "국수영사과": _("Core + both"),
    }
    return titles.get(name, name)
