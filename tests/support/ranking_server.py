"""A stand-in for a CMS ranking server that replays a contest badly: it cuts lines short, hangs up and forgets."""

import json
import random
import threading
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer


class RankingServer(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, users, tasks, changes, burst=400):
        super().__init__(("127.0.0.1", 0), Handler)
        self.users, self.tasks, self.changes, self.burst = users, tasks, changes, burst
        self.now, self.chance, self.mishaps, self.closing = 0, random.Random(5), [], threading.Event()
        self.address = f"http://127.0.0.1:{self.server_address[1]}/"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def scores(self):
        scores = {}
        for (user, task), score in {(user, task): score for user, task, score in self.changes[: self.now]}.items():
            if score:
                scores.setdefault(user, {})[task] = score
        return scores

    def handle_error(self, request, client_address):
        pass

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        server = self.server
        accepted = self.headers.get("Accept") == ("text/event-stream" if self.path == "/events" else "application/json")
        self.send_response(200 if accepted else 406)
        self.send_header("Timestamp", f"{server.now / 10**6:.6f}")
        self.end_headers()
        if self.path == "/events":
            self.stream(int(self.headers["Last-Event-ID"], 16))
        else:
            self.wfile.write(
                json.dumps(
                    {"/users/": server.users, "/tasks/": server.tasks, "/scores": server.scores()}[self.path]
                ).encode()
            )

    def stream(self, last):
        server = self.server
        if last >= len(server.changes):
            server.closing.wait(0.1)
            return
        server.now = min(server.now + server.chance.randint(1, server.burst), len(server.changes))
        mishap = ("hang up", "cut a line", "reinit", "cut a chunk")[len(server.mishaps) % 4]
        server.mishaps.append(mishap)
        events = enumerate(server.changes[last : server.now], last + 1)
        body = (
            b":\n"
            + "".join(
                f"id:{at:x}\nevent:score\ndata:{user} {task} {score}\n\n" for at, (user, task, score) in events
            ).encode()
        )
        if mishap == "reinit":
            body = b"event:reinit\n\n"
        self.wfile.write(
            body[: len(body) - 5]
            if mishap == "cut a line"
            else body[: len(body) // 2]
            if mishap == "cut a chunk"
            else body
        )
