"""The user's preferences, in a small file in their data folder."""

from PySide6.QtCore import QSettings

from gradeapp.paths import data_folder


def _settings() -> QSettings:
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def preference(name: str) -> str:
    return str(_settings().value(name, ""))


def set_preference(name: str, value: str) -> None:
    if value != preference(name):
        _settings().setValue(name, value)
