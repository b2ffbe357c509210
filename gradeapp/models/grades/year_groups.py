"""What the students' pages need of a whole gradebook, worked out where a task can do it."""

from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.scales import Cuts, Scale
from gradeapp.engine.grades.subject import Source
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.year_group import YearGroup, grade_count
from gradeapp.engine.limits import check_record_grade_count
from gradeapp.progress import Progress
from gradeapp.reading.usual_subjects import group_of


def most_grades(gradebook: Gradebook) -> int:
    return sum(len(term.students) * len(term.subjects) for term in gradebook.terms.values())


def work_out_figures(term: Term, progress: Progress) -> None:
    """Each subject's mean and cutoffs, which the first of the students' pages would have to wait for."""
    keys = [key for key, subject in term.subjects.items() if subject.source is Source.SCORES]
    for done, key in enumerate(keys):
        progress(done, len(keys))
        results = term.results(key)
        _kept = (results.raw_figures, results.cohort.bands)


def _work_out_standings(year_group: YearGroup, progress: Progress) -> None:
    for done, record in enumerate(year_group.by_person.values()):
        progress(done, len(year_group.by_person))
        _kept = record.overall and record.overall.value
    _kept_too = (year_group.in_class, year_group.in_year)


def year_group_of(gradebook: Gradebook, scale: Scale | Cuts | None, progress: Progress) -> YearGroup:
    """With all that a student's page needs. A scale that has gone from the gradebook gives way to the usual one."""
    check_record_grade_count(grade_count(gradebook))  # before the wait
    for term in gradebook.terms.values():
        work_out_figures(term, progress)
    year_group = YearGroup(gradebook, group_of, scale, progress=progress)
    if scale is not None and scale not in year_group.scales:
        year_group = YearGroup(gradebook, group_of, progress=progress)
    _work_out_standings(year_group, progress)
    return year_group
