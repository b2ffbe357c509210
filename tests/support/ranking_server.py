"""Stand-ins for a CMS ranking server."""

import json
import queue
import random
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

MISHAPS = ("hang up", "cut a line", "reinit", "cut a chunk")


def event(number, name, data):
    return f"id:{number:x}\nevent:{name}\ndata:{data}\n\n".encode()


class RankingServer(ThreadingTCPServer):
    """Replays a contest badly: it cuts lines short, hangs up and forgets. A change is a user, a task and a score."""

    daemon_threads = True

    def __init__(self, users, tasks, changes, burst=400):
        super().__init__(("127.0.0.1", 0), Handler)
        self.users = users
        self.tasks = tasks
        self.teams = {}
        self.contests = {}
        self.history = []
        self.submissions = {}
        self.changes = changes
        self.burst = burst
        self.now = 0  # in microseconds, and there is one change in each
        self.chance = random.Random(5)
        self.mishaps = []
        self.requests = []
        self.closing = threading.Event()
        self.address = f"http://127.0.0.1:{self.server_address[1]}/"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def scores(self):
        latest = {(user, task): score for user, task, score in self.changes[: self.now]}
        scores = {}
        for (user, task), score in latest.items():
            if score:
                scores.setdefault(user, {})[task] = score
        return scores

    def stream(self, last_id):
        if last_id >= len(self.changes):
            self.closing.wait(0.1)
            return
        self.now = min(self.now + self.chance.randint(1, self.burst), len(self.changes))
        mishap = MISHAPS[len(self.mishaps) % len(MISHAPS)]
        self.mishaps.append(mishap)
        body = b":\n"
        for number, (user, task, score) in enumerate(self.changes[last_id : self.now], last_id + 1):
            body += event(number, "score", f"{user} {task} {score}")
        sent = {
            "hang up": body,
            "cut a line": body[:-5],
            "reinit": b"event:reinit\n\n",
            "cut a chunk": body[: len(body) // 2],
        }
        yield sent[mishap]

    def handle_error(self, request, client_address):
        """A feed that is stopped hangs up."""

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class ScriptedServer(RankingServer):
    """Keeps its stream open, and sends what is put in `script`."""

    def __init__(self, users, tasks):
        self.script = queue.SimpleQueue()
        super().__init__(users, tasks, [])

    def stream(self, last_id):
        while not self.closing.is_set():
            with suppress(queue.Empty):
                yield self.script.get(timeout=0.05)


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        """The tests' output stays quiet."""

    def do_GET(self):
        server = self.server
        server.requests.append(self.path)
        content_type = "text/event-stream" if self.path == "/events" else "application/json"
        self.send_response(200 if self.headers.get("Accept") == content_type else 406)
        self.send_header("Content-Type", content_type)
        self.send_header("Timestamp", f"{server.now / 10**6:.6f}")
        self.end_headers()
        if self.path == "/events":
            for piece in server.stream(int(self.headers["Last-Event-ID"], 16)):
                self.wfile.write(piece)
        else:
            snapshots = {"/users/": server.users, "/tasks/": server.tasks, "/scores": server.scores()}
            snapshots |= {"/teams/": server.teams, "/contests/": server.contests, "/history": server.history}
            snapshots |= {f"/sublist/{user}": server.submissions.get(user, []) for user in server.users}
            self.wfile.write(json.dumps(snapshots[self.path]).encode())
