"""A private X desktop with IBus on it. Nothing of the real desktop, or of its settings, is touched."""

import os
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

PROGRAMS = ("Xvfb", "dbus-daemon", "ibus-daemon", "openbox", "xdotool")
ENGINES = ("hangul", "libpinyin")
_COMPONENTS = Path("/usr/share/ibus/component")
_PATIENCE_SECONDS = 30
_SETTINGS = """\
[org/freedesktop/ibus/engine/hangul]
initial-input-mode='hangul'
"""


def missing_parts():
    programs = [name for name in PROGRAMS if not which(name)]
    engines = [f"ibus-{name}" for name in ENGINES if not (_COMPONENTS / f"{name}.xml").exists()]
    return programs + engines


def _environment(home):
    settings = home / "config/glib-2.0/settings/keyfile"
    settings.parent.mkdir(parents=True)
    settings.write_text(_SETTINGS)
    of_the_real_desktop = ("XDG_", "IBUS_", "DBUS_", "WAYLAND_", "QT_", "XAUTHORITY", "PYTEST_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(of_the_real_desktop)}
    return kept | {
        "HOME": str(home),
        "XDG_CONFIG_HOME": str(home / "config"),
        "XDG_RUNTIME_DIR": str(home),
        "GSETTINGS_BACKEND": "keyfile",
        "LC_ALL": "C.UTF-8",
        "QT_QPA_PLATFORM": "xcb",
        "QT_IM_MODULE": "ibus",
    }


@contextmanager
def _running(command, environment):
    """In a process group of its own, so that whatever it starts ends with it."""
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True, process_group=0) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def switch_engine(name, environment=None):
    """IBus refuses until it has started, and reports a failure where it cannot also set a keyboard layout."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        subprocess.run(["ibus", "engine", name], env=environment, capture_output=True)
        current = subprocess.run(["ibus", "engine"], env=environment, capture_output=True, text=True)
        if current.stdout.strip() == name:
            return
        time.sleep(0.1)
    raise TimeoutError(f"IBus did not switch to {name}: {current.stderr}")


@contextmanager
def desktop():
    """Gives the environment in which a program runs on it."""
    with ExitStack() as stack:
        # Not pytest's folder, whose path is too long for a socket.
        home = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        environment = _environment(Path(home))

        def start(*command):
            return stack.enter_context(_running(command, environment))

        screen = start("Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset")
        environment["DISPLAY"] = ":" + screen.stdout.readline().strip()
        bus = start("dbus-daemon", "--session", "--print-address")
        environment["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        start("openbox")
        start("ibus-daemon", "--panel=disable", "--emoji-extension=disable")
        switch_engine(ENGINES[0], environment)
        yield environment
