import random
from contextlib import closing
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

from gradeapp.document.document import Document
from gradeapp.document.snapshots import Occasion
from gradeapp.document.untitled import untitled_paths
from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.feed_edits import follow_feed
from gradeapp.engine.grades import edits
from gradeapp.engine.grades.absences import Absence
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.term import TermEdit
from tests.support import by_hand
from tests.support.books import SUBJECT, subject_edit


def reopened(document):
    document.close()
    return Document(document.path)


def test_the_two_undo_stacks_are_separate(document):
    document.edit(subject_edit([[90]]))
    document.edit_contest(contest_edits.announce(document.contest, Decimal(5)))
    document.step_gradebook(back=True)
    assert (document.term.is_empty, document.contest.announced) == (True, 1)


def test_undo_leaves_what_a_feed_did(document):
    contest = document.contest
    document.edit_contest(ContestEdit(show={"feed_on_air": True}), undoable=False)
    document.edit_contest(contest_edits.announce(contest, Decimal(9), "typed"))
    document.edit_contest(follow_feed(contest, [Entrant("fed", "1", Decimal(5))]), undoable=False)
    document.step_contest(back=True)
    assert ([contest.entrants[key].name for key in contest.order], len(contest.steps)) == (["fed"], 3)
    document.step_contest(back=False)
    assert contest.announced == 2


def test_changed_marks_are_logged_for_good(document):
    document.edit(subject_edit([[90], [80]]))
    document.edit(TermEdit(cells={1: {2: Decimal("85.5")}}))
    document.step_gradebook(back=True)
    document.edit(edits.remove_students(document.term, [2]))
    with closing(reopened(document)) as again:
        assert [(change.name, change.subject, change.part, change.old, change.new) for change in again.log] == [
            ("S2", "Maths", "P1", 80, Decimal("85.5")),
            ("S2", "Maths", "P1", Decimal("85.5"), 80),
        ]


def test_untitled_work_stays_until_it_is_named(tmp_path):
    Document.create().close()
    assert untitled_paths() == []
    document = Document.create()
    document.edit(subject_edit([[90]]))
    with closing(reopened(document)) as again:
        assert untitled_paths() == [again.path]
        again.save_as(tmp_path / "named.gradeapp")
        again.edit(TermEdit(cells={1: {1: Decimal(1)}}))
    assert (untitled_paths(), len(again.snapshots())) == ([], 1)
    assert [path.name for path in tmp_path.iterdir()] == ["named.gradeapp"]


def test_revert_can_itself_be_reverted(document):
    document.edit(subject_edit([[90]]))
    document.snapshot(Occasion.IMPORT)
    document.edit(TermEdit(cells={1: {1: Decimal(10)}}))
    document.revert(document.snapshots()[0])()
    assert (document.term.cell(1, 1), document.log[-1].old, document.log[-1].new) == (90, 10, 90)
    document.revert(document.snapshots()[0])()
    with closing(reopened(document)) as again:
        assert again.term.cell(1, 1) == 10


def test_revert_does_not_share_the_overlay_again(document):
    document.edit(subject_edit([[90]]))
    document.edit_contest(ContestEdit(show={"serving": True, "secret": "old"}), undoable=False)
    document.snapshot(Occasion.IMPORT)
    document.edit_contest(ContestEdit(show={"secret": ""}), undoable=False)
    document.revert(document.snapshots()[0])()
    assert (document.contest.show.serving, document.contest.show.secret) == (True, "")


class Model:
    """The whole state is copied at every edit, which is slow and plainly right."""

    def __init__(self, state):
        self.states, self.at = [state], 0

    @property
    def state(self):
        return self.states[self.at]

    def change(self, state):
        self.states[self.at + 1 :] = [state]
        self.at += 1

    def step(self, back):
        self.at = min(max(self.at + (-1 if back else 1), 0), len(self.states) - 1)


def edit_marks(document, model, chance):
    rule, marks = model.state
    student, kind = chance.choice([*marks, None]), chance.random()
    if kind < 0.1:
        rule = chance.choice([other for other in Rule if other is not rule])
        document.edit(TermEdit(subjects={SUBJECT: replace(document.term.subjects[SUBJECT], rule=rule)}))
    elif kind < 0.25 and student:
        document.edit(edits.remove_students(document.term, [student]))
        marks = {key: mark for key, mark in marks.items() if key != student}
    else:
        student = student if student and kind < 0.6 else max(marks, default=0) + 1
        mark = chance.choice(
            [m for m in (Absence("결시"), *(Decimal(n) / 2 for n in range(12))) if m != marks.get(student)]
        )
        document.edit(TermEdit(students={student: Student(name=f"S{student}")}, cells={1: {student: mark}}))
        marks = {**marks, student: mark}
    model.change((rule, marks))


def edit_contest(document, model, chance):
    awards, scores, history = model.state
    contest, key, kind, score = (
        document.contest,
        chance.choice([*scores, None]),
        chance.random(),
        Decimal(chance.randrange(9)),
    )
    if kind < 0.1:
        awards = Awards.at_rate(Fraction(chance.randint(1, 10), 10))
        edit = contest_edits.set_awards(awards)
    elif kind < 0.25 and key:
        edit, scores = contest_edits.withdraw(contest, [key]), {k: s for k, s in scores.items() if k != key}
    elif kind < 0.45 and key:
        edit, scores = contest_edits.correct(contest, key, score), {**scores, key: score}
    else:
        edit, scores = contest_edits.announce(contest, score), {**scores, contest.free_key: score}
    document.edit_contest(edit)
    model.change((awards, scores, [*history, by_hand.tier_line(awards.tiers[0], scores.values())]))


def assert_same(document, book_model, contest_model):
    (rule, marks), (_awards, scores, history) = book_model.state, contest_model.state
    assert (document.term.cells.get(1, {}), document.term.students.keys()) == (marks, marks.keys())
    counted = [mark for mark in marks.values() if not isinstance(mark, Absence)]
    for student, mark in marks.items():
        grade = (
            None
            if isinstance(mark, Absence)
            else by_hand.grade_index(rule, by_hand.NINE, *by_hand.place(mark, counted), len(counted))
        )
        assert getattr(document.term.outcome(SUBJECT, student), "grade", None) == grade
    contest = document.contest
    assert [(key, contest.aired[key].score) for key in contest.order] == list(scores.items())
    assert [step.lines[0][1:] for step in contest.steps] == history
    assert contest.ranking.field == sorted((score,) for score in scores.values())


@pytest.mark.parametrize("seed", range(3))
def test_a_long_random_run_matches_a_simple_model(document, seed):
    chance = random.Random(seed)
    document.edit(subject_edit([]))
    document = reopened(document)
    term, contest = Model((Rule.SUNEUNG, {})), Model((document.contest.awards, {}, []))
    for _step in range(500):
        kind, back = chance.random(), chance.random() < 0.6
        if kind < 0.03:
            document, term, contest = reopened(document), Model(term.state), Model(contest.state)
        elif kind < 0.23:
            document.step_gradebook(back=back)
            term.step(back)
        elif kind < 0.43:
            document.step_contest(back=back)
            contest.step(back)
        elif kind < 0.72:
            edit_marks(document, term, chance)
        else:
            edit_contest(document, contest, chance)
        assert_same(document, term, contest)
    document.close()
