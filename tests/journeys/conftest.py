import pytest

from gradeapp.views.window.appearance import apply_preferences
from tests.support.officer import CountedUser


@pytest.fixture
def officer(application, qtbot, monkeypatch, tmp_path):
    apply_preferences("ko")
    user = CountedUser(qtbot, monkeypatch, tmp_path)
    yield user
    user.quit()
    apply_preferences("en")
