from decimal import Decimal

import pytest

from gradeapp.broadcast.on_air import OnAir
from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.contest_edit import ContestEdit


class Show:
    def __init__(self, document):
        self.document, self.contest, self.on_air = document, document.contest, OnAir(document)
        self.on_air.serve(0)
        self.port = self.on_air.server.port

    def announce(self, score, name=""):
        self.document.edit_contest(contest_edits.announce(self.contest, Decimal(score), name))

    def set(self, **fields):
        self.document.edit_contest(ContestEdit(show=fields))


@pytest.fixture
def show(document):
    made = Show(document)
    yield made
    made.on_air.close()
