from dataclasses import replace
from decimal import Decimal

import pytest

from gradeapp.engine.grades import edits, parts, setups
from gradeapp.engine.grades.participation import Note, Status
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import ENGLISH, FIVE, THREE_LEVELS
from gradeapp.engine.grades.school import School
from gradeapp.engine.grades.subject import Grading, Part, Source, Subject
from gradeapp.engine.grades.term import FIRST_TERM, Term, TermEdit
from gradeapp.errors import InputError
from tests.support.books import SUBJECT, cell, term_with

ART = 200


def part(key, name="", weight=None, maximum=None):
    return Part(key, name=name, weight=cell(weight), maximum=cell(maximum))


def maths_and_art(art_parts, art_marks, **settings):
    term = term_with([(18, 90)], parts=[(30, 20), (70, 100)], tie_breaks=((2,), (1,)), **settings)
    art = Subject("Art", source=Source.SCORES, parts=tuple(art_parts), credits=Decimal(4))
    term.apply(TermEdit(subjects={ART: art}, cells={key: {1: cell(mark)} for key, mark in art_marks.items()}))
    return term


def copied(term):
    return setups.copy_setup(term, term.subjects[SUBJECT], [ART])


@pytest.mark.parametrize(
    ("weights", "shares"),
    [
        ([None, None, None], {0: 33.33, 1: 33.33, 2: 33.34}),
        ([100, 100, 40], {0: 30, 1: 30}),
        ([10, 20, 0], {0: 50, 1: 50}),
        ([70, 60, None], {2: 0}),
        ([0], {}),
    ],
)
def test_the_rest_is_shared_equally(weights, shares):
    assert parts.equal_shares(dict(enumerate(map(cell, weights)))) == {key: cell(shares[key]) for key in shares}


@pytest.mark.parametrize(("mark", "maximum"), [(100, 100), (100.5, None)])
def test_the_usual_maximum_is_100_if_the_marks_fit(mark, maximum):
    assert parts.usual_maximum(term_with([(mark,)]), 1) == maximum


@pytest.mark.parametrize(
    ("edited", "complaint"),
    [
        ([part(1, "A", 0)], "At least one part"),
        ([part(1, "A", 50, 100), part(2, "A", 50, 100)], "name of its own"),
        ([part(1, "A", 50, 100), part(2, "", 50, 100)], "name of its own"),
        ([part(1, "A"), part(2, "B", 50, 100)], "A needs a weight"),
        ([part(1, "A", -1, 100)], "A needs a weight"),
        ([part(1, "A", 50)], "A needs a maximum"),
        ([part(1, "A", None, 0)], "A needs a maximum"),
        ([part(1, "A", 100, 89)], "A has a mark of 90"),
    ],
)
def test_parts_that_are_refused(edited, complaint):
    with pytest.raises(InputError, match=complaint):
        parts.check_parts(term_with([(90,)]), edited)


@pytest.mark.parametrize("edited", [[part(1)], [part(1, "A"), part(2, "B", 0)], [part(1, "A", 100, 90)]])
def test_parts_that_are_taken(edited):
    assert parts.check_parts(term_with([(90,)]), edited) is None


def test_the_score_comes_before_a_tie_break():
    assert parts.score_first([part(1, weight=0), part(2)]) == (part(2), part(1, weight=0))


def test_tie_breaks_lose_the_parts_that_go():
    assert parts.tie_breaks_among([(1, 2), (2,), (3,)], {1, 3}) == [(1,), (3,)]


def test_weights_and_tie_breaks_are_copied_by_name():
    term = maths_and_art([part(201, "P2"), part(202, "P1")], {201: 100, 202: 20})
    art = copied(term).subjects[ART]
    assert art.parts == (part(202, "P1", 30, 20), part(201, "P2", 70, 100))
    assert (art.tie_breaks, art.name, art.credits) == (((201,), (202,)), "Art", 4)


def test_parts_with_other_names_pair_up_in_order():
    term = maths_and_art([part(201, "Quiz"), part(202, "Exam")], {201: 5})
    assert copied(term).subjects[ART].parts == (part(201, "Quiz", 30, 20), part(202, "Exam", 70, 100))


def test_a_subject_without_marks_gets_parts_of_its_own():
    term = maths_and_art([part(201)], {})
    assert copied(term).subjects[ART].parts == (part(202, "P1", 30, 20), part(203, "P2", 70, 100))


@pytest.mark.parametrize("own", [(part(201),), (part(201, "P1"), part(202, "P2"))], ids=["too few", "marks too high"])
def test_unlike_parts_are_kept_and_named(own):
    result = copied(maths_and_art(own, {201: 21}, rule=Rule.NEIS))
    assert (result.unlike, result.subjects[ART].parts, result.subjects[ART].rule) == (["Art"], own, Rule.NEIS)


def test_typed_ranks_take_only_the_rule_and_scale():
    shared = {"rule": Rule.NEIS, "scale": FIVE}
    of_scores = {
        "grading": Grading.FIXED,
        "levels": THREE_LEVELS,
        "cuts": ENGLISH,
        "common": True,
        "small_class_dot": True,
        "standard_centre": 50,
        "ranks_standard_scores": True,
    }
    term = maths_and_art([part(201)], {201: 1}, **shared, **of_scores)
    assert copied(term).subjects[ART] == replace(term.subjects[ART], **shared, **of_scores)
    term.apply(edits.change_subjects(term, [ART], "", source=Source.RANKS))
    assert copied(term).subjects[ART] == replace(term.subjects[ART], **shared)


def test_a_subject_that_becomes_a_part_goes_and_its_marks_stay():
    term = maths_and_art([part(201)], {201: 55})
    maths = term.subjects[SUBJECT]
    assert parts.subjects_to_take(term, SUBJECT, {1, 2}) == [term.subjects[ART]]
    assert parts.subjects_to_take(term, SUBJECT, {201}) == parts.subjects_to_take(term, ART, {201}) == []
    grown = replace(maths, parts=(*maths.parts, part(201, "Art", 0)))
    change = setups.change_setup(term, SUBJECT, grown, copy_to=[ART], label="")
    term.apply(change.edit)
    assert (term.subjects, term.cell(201, 1), change.unlike) == ({SUBJECT: grown}, 55, [])


@pytest.mark.parametrize(
    ("grading", "centre", "cuts", "ranks"),
    [(Grading.RANK, 100, None, True), (Grading.RANK, None, None, False), (Grading.FIXED, 100, ENGLISH, False)],
)
def test_settings_that_do_not_apply_are_dropped(grading, centre, cuts, ranks):
    subject = Subject(
        "Art", source=Source.SCORES, grading=grading, cuts=ENGLISH, standard_centre=centre, ranks_standard_scores=True
    )
    assert setups.without_unused_settings(subject) == replace(subject, cuts=cuts, ranks_standard_scores=ranks)


def test_credits_may_be_zero_but_not_less():
    assert setups.checked_credits(Decimal(0)) == 0
    with pytest.raises(InputError, match="0 or more"):
        setups.checked_credits(Decimal(-1))


def test_a_new_rank_subject_takes_after_the_last_and_has_its_own_name():
    term = Term()
    term.apply(edits.start_rank_table(term, ["Art", "Art", "Art"], 30))
    term.apply(edits.change_subjects(term, [3], "", head_count=40, scale=FIVE, rule=Rule.NEIS))
    term.apply(edits.start_rank_table(term, [], None))
    assert [subject.name for subject in term.subjects.values()] == ["Art", "Art (2)", "Art (3)", "Subject 4"]
    added = edits.new_rank_subjects(term, ["Law"])[5]
    assert (added.scale, added.rule, len(term.students)) == (FIVE, Rule.NEIS, 1)


def test_switching_to_neis_takes_along_the_subjects_with_the_same_rule():
    term = Term()
    term.apply(edits.start_rank_table(term, ["Art", "Law", "Music"], 30))
    term.apply(edits.change_subjects(term, [2], "", rule=Rule.SUNEUNG))
    term.apply(edits.switch_to_neis(term, 1))
    assert [subject.rule for subject in term.subjects.values()] == [Rule.NEIS, Rule.SUNEUNG, Rule.NEIS]


@pytest.mark.parametrize(
    "removal",
    [
        lambda term: edits.remove_students(term, [1]),
        lambda term: edits.drop_from_subject(term, SUBJECT, [1]),
        lambda term: edits.remove_subject(term, SUBJECT),
    ],
)
def test_a_removal_leaves_no_mark_or_note_behind(removal):
    term = term_with([(1, 2)], parts=[(50, 100), (50, 100)])
    term.apply(TermEdit(notes={SUBJECT: {1: Note(Status.LEFT_OUT)}}))
    term.apply(removal(term))
    assert (term.cells, term.notes) == ({1: {}, 2: {}}, {SUBJECT: {}})


def test_a_maximum_that_stays_is_not_held_against_the_marks():
    term = term_with([(105,)], parts=[(100, 100)])
    assert parts.check_parts(term, term.subjects[SUBJECT].parts) is None


def test_a_copy_keeps_its_maximum_where_the_original_has_none():
    term = maths_and_art([part(201, maximum=50)], {201: 5})
    plain = replace(term.subjects[SUBJECT], parts=(part(1),), tie_breaks=())
    assert setups.copy_setup(term, plain, [ART]).subjects[ART].parts == (part(201, maximum=50),)


def test_next_term_asks_again_for_the_head_count_and_the_rule():
    term = Term()
    term.apply(edits.start_rank_table(term, ["Art"], 30))
    term.school = School(name="Hill", rule_confirmed=True, names_hidden=True)
    edit = setups.next_term(term)
    assert (edit.terms[FIRST_TERM].subjects[1].head_count, edit.school) == (None, School(name="Hill"))
