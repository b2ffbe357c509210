"""A small client for servers on this computer."""

import http.client
import json
import time
from contextlib import closing


def request(port, path, method="GET", **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=20)) as connection:
        connection.request(method, path, headers=headers)
        answer = connection.getresponse()
        return answer.status, dict(answer.getheaders()), answer.read()


def get_json(port, path="/state.json"):
    return json.loads(request(port, path)[2])


class Viewer:
    """Connects again when it is dropped, as the overlay page does."""

    def __init__(self, port):
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
        self._connect()

    def _connect(self):
        self._connection.request("GET", "/events")
        self._answer = self._connection.getresponse()

    def next_state(self):
        for line in self._answer:
            if line.startswith(b"data: ") and line.endswith(b"\n"):
                return json.loads(line[6:])
        self.close()
        self._connect()
        return self.next_state()

    def state_with(self, announced):
        return next(state for state in iter(self.next_state, None) if state["announced"] == announced)

    def close(self):
        self._answer.close()
        self._connection.close()


def wait_for(done):
    deadline = time.monotonic() + 30
    while not (found := done()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found
