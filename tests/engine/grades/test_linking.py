import random
from copy import deepcopy
from dataclasses import replace
from decimal import Decimal

import pytest

from gradeapp.document.snapshots import Occasion
from gradeapp.engine.grades.counselling import Counselling
from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.linking import keep_apart, link, unlink
from gradeapp.engine.grades.links import OpenLinks, open_links
from gradeapp.engine.grades.paperwork import Paperwork
from gradeapp.engine.grades.participation import Note
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.stages import CardDigest, Stage
from gradeapp.engine.grades.term import TermDetails, TermEdit
from gradeapp.errors import InputError
from tests.support.books import SUBJECT, subject_edit


def book_of(*terms):
    """Each term is names by person. Every term gives out the same ids again."""
    edits = {}
    for key, names in enumerate(terms, 1):
        students = {person: Student(id=str(at), name=name) for at, (person, name) in enumerate(names.items())}
        edits[key] = TermEdit(
            students=students,
            subjects=subject_edit([]).subjects,
            cells={1: {person: Decimal(person * 7 % 11) for person in names}},
            notes={SUBJECT: {person: Note(remark=f"remark {person}") for person in names}},
            details=TermDetails(paperwork=Paperwork().with_note(min(names), "Well done")),
        )
    book = Gradebook()
    book.apply(GradebookEdit(terms=edits))
    return book


def results(book):
    found = {}
    for key, term in book.terms.items():
        for person, student in term.students.items():
            card_note = term.details.paperwork.note_for(person)
            found[key, student] = term.outcome(SUBJECT, person), term.note(SUBJECT, person), card_note
    return found


def test_names_are_proposed_and_ids_are_no_evidence():
    book = book_of({1: "Ann", 2: "Bo", 3: "Cy", 4: "Di"}, {5: "Bo", 6: "ann", 7: "Cy", 8: "Cy"})
    assert open_links(book) == OpenLinks(proposals=[(1, 6), (2, 5)], namesakes=[(3, 7, 8)], unmatched=[4])


def test_the_last_of_the_namesakes_is_proposed_once_the_others_are_linked():
    book = book_of({1: "Cy", 2: "Cy"}, {3: "Cy", 4: "Cy"})
    assert open_links(book).proposals == []
    book.apply(link(book, [(1, 4)]))
    assert open_links(book).proposals == [(2, 3)]


def test_two_of_one_term_are_refused():
    book = book_of({1: "Cy", 2: "Cy"}, {2: "Cy"})
    with pytest.raises(InputError, match="same term"):
        link(book, [(1, 2)])


def test_different_people_stay_so_under_a_new_key_until_linked_by_hand():
    book = book_of({1: "Cy"}, {2: "Cy"}, {3: "Cyrus"})
    book.apply(keep_apart(book, [(1, 2)]))
    book.apply(link(book, [(2, 3)]))
    assert book.latest.details.different_people == ((1, 3),)
    book.apply(link(book, [(1, 3)]))
    assert book.latest.details.different_people == ()


def test_both_peoples_counselling_is_kept_and_follows_the_latest_term():
    book = book_of({1: "Cy"}, {2: "Cy"})
    earlier = Counselling(notes="Then", target=Decimal(2))
    book.apply(GradebookEdit(counselling={1: earlier, 2: Counselling(notes="Now")}))
    book.apply(link(book, [(1, 2)]))
    joined = replace(earlier, notes="Then\n\nNow")
    assert book.counselling == {2: joined}
    book.apply(unlink(book, 2, term=2))
    assert (book.counselling, list(book.latest.students)) == ({3: joined}, [3])


@pytest.mark.parametrize("seed", range(20))
def test_linking_and_unlinking_change_no_result_and_are_undone_exactly(seed):
    chance = random.Random(seed)
    book = book_of(*({term * 10 + at: chance.choice("ABCDEFGHIJ") for at in range(6)} for term in (1, 2, 3)))
    expected = results(book)
    start = deepcopy(book.as_edit())
    undo = []
    for _round in range(3):
        edit = link(book, open_links(book).proposals)
        undo.append(book.inverse(edit))
        book.apply(edit)
        term = chance.choice(list(book.terms))
        edit = unlink(book, chance.choice(list(book.terms[term].students)), term)
        undo.append(book.inverse(edit))
        book.apply(edit)
        assert results(book) == expected
    for edit in reversed(undo):
        book.apply(edit)
    assert book.as_edit() == start


@pytest.mark.parametrize("stage", list(Stage))
def test_reverting_over_a_link_changes_no_mark_and_keeps_the_printed_cards(document, stage):
    document.edit_gradebook(book_of({1: "Cy"}, {2: "Cy"}).as_edit())
    document.snapshot(Occasion.OPENED)
    document.edit_gradebook(link(document.gradebook, [(1, 2)]))
    card = CardDigest(own="a", cohort="b")
    document.note_printed(1, {2: card})
    document.set_stage(1, stage)
    log = list(document.log)
    document.revert(document.snapshots()[0])()
    term = document.gradebook.terms[1]
    assert (list(term.students), term.printed, document.log) == ([1], {1: card}, log)
