import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from gradeapp import i18n
from gradeapp.document.document import Document

if sys.platform == "linux":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # no test asks the real desktop to stay awake

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("GRADEAPP_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("LANGUAGE", "en")
    i18n.set_language("en")


@pytest.fixture
def real_data():
    folder = os.environ.get("GRADEAPP_TEST_DATA")
    if not folder:
        pytest.skip("GRADEAPP_TEST_DATA does not name the folder of published results")
    return Path(folder)


@pytest.fixture
def document(tmp_path):
    opened = Document.create(tmp_path / "test.gradeapp")
    yield opened
    opened.close()


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command in this process."""
    from tests.support.commands import Runner

    return Runner(capsys, tmp_path, monkeypatch)


@pytest.fixture(scope="session")
def application(qapp):
    from gradeapp.views.window.application import make_application

    return make_application()


@pytest.fixture
def app(application, qtbot, monkeypatch, tmp_path):
    """The real window on a new document, with a user at the keys."""
    from gradeapp.views.window.appearance import apply_preferences
    from tests.support.user import User

    apply_preferences("en")
    user = User(qtbot, monkeypatch, tmp_path)
    yield user
    user.quit()
    gc.collect(1)
