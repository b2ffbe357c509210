"""The school's settings as they were last chosen, which a new document starts with."""

from gradeapp.document import codec
from gradeapp.engine.grades.school import School
from gradeapp.engine.grades.school_setup import choose_school, for_a_new_document
from gradeapp.errors import InputError
from gradeapp.models.session import Session
from gradeapp.views.widgets.preferences import preference, set_preference


def remembered_school() -> School:
    try:
        return codec.load(School, preference("school"))
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, InputError):
        return School()


def set_school(session: Session, school: School, *, for_the_term: bool) -> bool:
    """For this document, and for new ones. False if it could not be saved."""
    if not session.edit_gradebook(choose_school(session.term, school, for_the_term=for_the_term)):
        return False
    set_preference("school", codec.dump(for_a_new_document(school)))
    return True
