from gradeapp.engine.grades.gradebook import Gradebook, GradebookEdit
from gradeapp.engine.grades.roster import Student
from gradeapp.engine.grades.term import TermEdit
from gradeapp.reading.enrolment import Enroller


def numbered(names, first_id=1):
    return [Student(id=str(at), name=name) for at, name in enumerate(names, first_id)]


def keys_in_last(terms, incoming):
    book = Gradebook()
    book.apply(GradebookEdit(terms={key: TermEdit(students=students) for key, students in enumerate(terms, 1)}))
    return list(Enroller(list(book.terms.values()), incoming).enrol_all(book.latest).keys)


def test_a_namesake_who_gets_last_years_id_is_not_linked_even_as_the_only_newcomer():
    last_year = dict(enumerate(numbered("ABCKK"), 1))
    this_year = numbered("BKAKC")
    already = {11: this_year[0], 12: this_year[1], 13: this_year[2], 14: this_year[4]}
    assert keys_in_last([last_year, already], this_year) == [11, 12, 13, 15, 14]


def test_last_years_ids_still_link_after_the_people_have_got_new_ones():
    last_year = numbered("AKK", first_id=101)
    terms = [dict(enumerate(last_year, 1)), dict(enumerate(numbered("AKK", first_id=201), 1)), {}]
    assert keys_in_last(terms, last_year) == [1, 2, 3]
