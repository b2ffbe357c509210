"""Why a student has a grade, told with their own numbers."""

from collections.abc import Mapping
from decimal import Decimal

from gradeapp.engine.grades.cohort import Cohort, score_of
from gradeapp.engine.grades.outcome import NO_GRADE, Outcome, is_small_class
from gradeapp.engine.grades.participation import Status
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.rules import Rule, ladder
from gradeapp.engine.grades.scales import Cuts
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.grades.statistics import percentile
from gradeapp.engine.grades.subject import Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.unsettled import MissingMark, awaited_exam, to_settle_now
from gradeapp.engine.numbers import number_text, round_half_up
from gradeapp.i18n import _
from gradeapp.wording.estimates import explain_mark_needed
from gradeapp.wording.explain_marks import explain_marks, level_text
from gradeapp.wording.given import explain_given
from gradeapp.wording.people import cell_text
from gradeapp.wording.rules import method_name
from gradeapp.wording.tie_breaks import verdict_above, verdict_below


def range_text(ranks: range) -> str:
    if not ranks:
        return "–"
    return f"{ranks[0]:,}" if ranks[0] == ranks[-1] else f"{ranks[0]:,}–{ranks[-1]:,}"


def _cutoff_above(cohort: Cohort, index: int, own_score: Decimal | None) -> str:
    above = next((band for band in reversed(cohort.bands[:index]) if band.students), None)
    # After a tie-break the cutoff may be the student's own score, which would explain nothing.
    if above is None or above.cutoff is None or above.cutoff == own_score:
        return ""
    return _("Grade {grade}’s cutoff is {score}.").format(grade=above.label, score=number_text(above.cutoff))


def explain_standing(
    subject: Subject, standing: Standing, cohort: Cohort | None = None, score: Decimal | None = None
) -> list[str]:
    if is_small_class(subject, standing.size):
        text = _("With only {size} students, the school prints {mark} in place of a grade.")
        return [text.format(size=standing.size, mark=NO_GRADE)]
    steps = ladder(subject.rule, subject.scale, standing.size)
    lines = steps.working(standing.rank, standing.tied)
    index = steps.index(standing.rank, standing.tied)
    better = steps.better_rank(standing.rank, standing.tied)
    if better is not None:
        label = subject.scale.labels[steps.index(better, standing.tied)]
        nearest = _("Rank {rank} would reach grade {grade}.").format(rank=better, grade=label)
        cutoff = _cutoff_above(cohort, index, score) if cohort else ""
        lines.append(f"{nearest} {cutoff}".strip())
    elif index == 0:
        lines.append(_("This is the best grade."))
    return lines


def explain_neis_difference(subject: Subject, standing: Standing) -> str:
    neis = ladder(Rule.NEIS, subject.scale, standing.size)
    label = subject.scale.labels[neis.index(standing.rank, standing.tied)]
    verdict = _("The NEIS rule gives grade {grade}.").format(grade=label)
    return " ".join([verdict, *neis.working(standing.rank, standing.tied)])


def tie_break_order(subject: Subject, marks: Mapping[int, str] | None = None) -> str:
    names = {}
    for part in subject.parts:
        mark = (marks or {}).get(part.key, "")
        names[part.key] = f"{part.name or subject.name} {mark}".strip()
    steps = [" + ".join(names[key] for key in group if key in names) for group in subject.tie_breaks]
    return " → ".join(steps)


def _explain_cut(cuts: Cuts, score: Decimal) -> str:
    index = cuts.index(score)
    if index < len(cuts.minimums):
        text = _("{score} reaches {minimum}, the lowest score for {grade}.")
        minimum = cuts.minimums[index]
    else:
        text = _("{score} is under {minimum}, so the result is {grade}.")
        minimum = cuts.minimums[-1]
    compared = round_half_up(score) if cuts.on_raw_score else score
    return text.format(score=number_text(compared), minimum=number_text(minimum), grade=cuts.labels[index])


def _explain_tie_breaks(term: Term, results: Results, student: int) -> str:
    score = score_of(results.keys[student])
    marks = {}
    for part in results.subject.parts:
        mark = results.credited.get((part.key, student), term.cell(part.key, student))
        marks[part.key] = f"({cell_text(mark)})"
    order = tie_break_order(results.subject, marks)
    text = _("{count} students have {score}. The tie-breaks order them: {order}.")
    return text.format(count=results.cohort.frequencies[score], score=number_text(score), order=order)


def _explain_place(term: Term, results: Results, student: int) -> list[str]:
    cohort = results.cohort
    score = score_of(results.keys[student])
    if cohort.cuts:
        return [_explain_cut(cohort.cuts, results.so_far.projected(score))]
    place = cohort.places[results.keys[student]]
    standing = Standing(rank=place.rank, size=cohort.size, tied=place.tied)
    lines = []
    if cohort.frequencies[score] > place.tied:
        lines.append(_explain_tie_breaks(term, results, student))
        verdicts = [verdict_above(results, results.keys[student]), verdict_below(results, results.keys[student])]
        lines += filter(None, verdicts)
    if place.tied > 1:
        text = _("{score} is rank {rank} of {size}, with {tied} tied.")
    else:
        text = _("{score} is rank {rank} of {size}.")
    lines.append(text.format(score=number_text(score), rank=place.rank, size=cohort.size, tied=place.tied))
    if results.subject.standard_centre:
        lines.append(_("The percentile is {percentile}.").format(percentile=percentile(standing)))
    return lines + explain_standing(results.subject, standing, cohort, score)


def _left_out_text(results: Results, student: int) -> str:
    absence = results.left_out[student]
    reason = cell_text(absence)
    if student in results.left_school and not absence.is_leaving:
        reason = _("left the school")
    if student in results.set_aside and not reason:
        return _("Left out of this subject")
    return _("Left out: {reason}").format(reason=reason or _("no mark"))


def status_text(results: Results, student: int) -> str:
    """Why a student has no ordinary result; empty for one who has."""
    if student in results.pending:
        names = ", ".join(part.name or results.subject.name for part in results.pending[student])
        return _("Missing: {parts}").format(parts=names)
    if student in results.left_out:
        return _left_out_text(results, student)
    if student in results.transferred:
        return _("Result from another school")
    return _("Not completed") if student in results.not_completed else ""


def _explain_typed_rank(subject: Subject, outcome: Outcome | None) -> list[str]:
    if outcome is None:
        return [_("Type a rank such as 30, 4(15) or 4(15)/532. Tab goes to the next subject.")]
    if outcome.standing is None:
        return [outcome.problem]
    return explain_standing(subject, outcome.standing)


def _explain_waiting(term: Term, key: int, student: int) -> list[str]:
    lines = []
    for part in term.results(key).pending.get(student, ()):
        if awaited := awaited_exam(term, MissingMark(subject=key, part=part, student=student)):
            text = _("The credited mark for {part} is worked out once {exam} has been held.")
            lines.append(text.format(part=part.name, exam=awaited.name))
    return lines


def explain_student(term: Term, key: int, student: int) -> list[str]:
    if term.subjects[key].source is Source.RANKS:
        return _explain_typed_rank(term.subjects[key], term.outcome(key, student))
    results = term.results(key)
    if student in results.kept:
        return explain_given(results.kept[student])
    lines = explain_marks(term, results, student)
    if student in results.not_completed:
        lines.append(_("The student did not complete the subject: they count in the head-count, and get no grade."))
    elif student in results.keys:
        lines += explain_mark_needed(term, key, student)
        lines += _explain_place(term, results, student)
    elif status := status_text(results, student):
        lines += [status, *_explain_waiting(term, key, student), _("The student does not count in the head-count.")]
    elif not results.members:
        lines.append(_("Type the marks down the column. Leave it blank for anyone who does not take the subject."))
    else:
        lines.append(_("The student does not take this subject."))
    if to_settle_now(term, key):
        lines.append(_("This is provisional until every missing mark is settled."))
    return lines


def explain_in_full(term: Term, key: int, student: int) -> list[str]:
    """For copying and printing, where nothing around it names the rule."""
    subject = term.subjects[key]
    outcome = term.outcome(key, student)
    lines = explain_student(term, key, student)
    if term.note(key, student).status is not Status.GIVEN:
        lines.insert(0, method_name(subject, with_cuts=True))
    if outcome and outcome.standing and outcome.neis_label:
        lines.append(explain_neis_difference(subject, outcome.standing))
    return lines


def explain_blank_grade(cohort: Cohort, index: int) -> str:
    label = cohort.labels[index]
    ranks = cohort.ladder.ranks(index)
    key = cohort.key_at(ranks[0]) if ranks and not cohort.cuts else None
    if key is not None and cohort.places[key].tied > 1:
        place = cohort.places[key]
        text = _(
            "Nobody gets grade {grade}: the {tied} students tied on {score} take its places and all get grade {other}."
        )
        return text.format(
            grade=label, tied=place.tied, score=number_text(score_of(key)), other=cohort.labels[place.grade]
        )
    if not ranks and not cohort.cuts:
        return _("Nobody gets grade {grade}: {size} students are too few to give it a place.").format(
            grade=label, size=cohort.size
        )
    return _("Nobody has a score in the range of {grade}.").format(grade=label)


def what_if_question(results: Results) -> str:
    if results.is_estimate:
        return _("What would this get, out of the {weight} so far?").format(weight=number_text(results.so_far.weight))
    return _("What would this score get?")


def explain_what_if(results: Results, score: Decimal) -> str:
    """Part-way through a term, the score is what has been earned."""
    if not results.is_estimate:
        return _place_of_score(results, score)
    if score > results.so_far.weight:
        return _("At most {weight} can have been earned so far.").format(weight=number_text(results.so_far.weight))
    projected = results.so_far.projected(score)
    outlook = number_text(projected)
    if results.has_achievement:
        outlook += f" ({level_text(results.level_of(projected))})"
    text = _("Estimate: {place}; projected {projected}")
    return text.format(place=_place_of_score(results, score), projected=outlook)


def _place_of_score(results: Results, score: Decimal) -> str:
    cohort = results.cohort
    places = cohort.places_of(results.ranked_score(score))
    grades = dict.fromkeys(cohort.labels[place.grade] for place in places)
    if is_small_class(results.subject, cohort.size):
        grades = {NO_GRADE: None}
    if len(grades) > 1:
        return _("Grade {grades}, by the tie-breaks").format(grades=" / ".join(grades))
    text = _("Grade {grade}, rank {rank:,} of {size:,}")
    size = max(cohort.size, places[0].rank)
    return text.format(grade=next(iter(grades)), rank=places[0].rank, size=size)
