"""One gettext catalogue for every layer."""

import gettext
import os
import sys
from collections.abc import Iterable
from functools import cache

LANGUAGES = {"en": "English", "ko_KR": "한국어", "zh_CN": "简体中文"}

_chosen: str | None = None


def first_supported(tags: Iterable[str]) -> str | None:
    """The first of tags such as ko-KR or zh_CN.UTF-8 that the app speaks."""
    by_prefix = {code[:2]: code for code in LANGUAGES}
    prefixes = (tag.lower().replace("-", "_").split(".")[0].split("_")[0] for tag in tags)
    return next((by_prefix[prefix] for prefix in prefixes if prefix in by_prefix), None)


def forced_language() -> str | None:
    """The language that the LANGUAGE variable asks for."""
    return first_supported(os.environ.get("LANGUAGE", "").split(":"))


def _system_tags() -> list[str]:
    tags = [os.environ[name] for name in ("LC_ALL", "LC_MESSAGES", "LANG") if os.environ.get(name)][:1]
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return tags


def language() -> str:
    global _chosen
    if _chosen is None:
        _chosen = forced_language() or first_supported(_system_tags()) or "en"
    return _chosen


def set_language(code: str) -> None:
    global _chosen
    _chosen = code


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    from gradeapp.paths import resource

    return gettext.translation("gradeapp", resource("locale"), [code], fallback=True)


def _(message: str) -> str:
    return _catalogue(language()).gettext(message)


def pgettext(context: str, message: str) -> str:
    """For an English word that Korean or Chinese says differently in that context."""
    return _catalogue(language()).pgettext(context, message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, count)
