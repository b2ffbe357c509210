"""Applies the user's language and appearance to the whole application."""

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtWidgets import QApplication

from gradeapp import i18n
from gradeapp.views.widgets.preferences import preference
from gradeapp.views.widgets.theme import apply_theme


def _translate_qt(app: QApplication, language: str) -> None:
    """Qt's own words, such as those in its file pickers."""
    for old in app.findChildren(QTranslator):
        app.removeTranslator(old)
        old.setParent(None)
    translator = QTranslator(app)
    if translator.load(f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        app.installTranslator(translator)


def apply_preferences(language: str | None = None) -> None:
    """The language stays as it is unless one is given."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if language:
        i18n.set_language(language)
        _translate_qt(app, language)
    apply_theme(app, preference("appearance"))


def starting_language() -> str:
    """The LANGUAGE variable wins; then the menu's choice, and the system's."""
    wished = [preference("language"), *QLocale.system().uiLanguages()]
    return i18n.forced_language() or i18n.first_supported(wished) or "en"
