"""Why a student has a grade, told with their own numbers."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

from gradeapp.engine.grades.cohort import Cohort, score_of
from gradeapp.engine.grades.crediting import Crediting
from gradeapp.engine.grades.marks import CreditedMark, Policy
from gradeapp.engine.grades.outcome import NO_GRADE, is_small_class
from gradeapp.engine.grades.results import Results
from gradeapp.engine.grades.rules import Rule, ladder
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.grades.statistics import percentile
from gradeapp.engine.grades.subject import Part, Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.grades.totals import worth
from gradeapp.engine.numbers import figure_text, number_text, round_half_up
from gradeapp.i18n import _
from gradeapp.wording.people import cell_text
from gradeapp.wording.rules import method_name


def range_text(ranks: range) -> str:
    if not ranks:
        return "–"
    return f"{ranks[0]:,}" if len(ranks) == 1 else f"{ranks[0]:,}–{ranks[-1]:,}"


def explain_standing(
    subject: Subject, standing: Standing, cohort: Cohort | None = None, score: Decimal | None = None
) -> list[str]:
    rank, size, tied = standing
    if is_small_class(subject, size):
        return [
            _("With only {size} students, the school prints {mark} in place of a grade.").format(
                size=size, mark=NO_GRADE
            )
        ]
    steps = ladder(subject.rule, subject.scale, size)
    lines = steps.working(rank, tied)
    if (better := steps.better_rank(rank, tied)) is not None:
        label = subject.scale.labels[steps.index(better, tied)]
        text = _("Rank {rank} would reach grade {grade}.").format(rank=better, grade=label)
        index = steps.index(rank, tied)
        above = next((band for band in reversed(cohort.bands[:index]) if band.students), None) if cohort else None
        # After a tie-break the cutoff may be the student's own score, which would explain nothing.
        if above and above.cutoff is not None and above.cutoff != score:
            text += " " + _("Grade {grade}’s cutoff is {score}.").format(
                grade=above.label, score=number_text(above.cutoff)
            )
        lines.append(text)
    elif not steps.index(rank, tied):
        lines.append(_("This is the best grade."))
    return lines


def explain_neis_difference(subject: Subject, standing: Standing) -> str:
    neis = ladder(Rule.NEIS, subject.scale, standing.size)
    label = subject.scale.labels[neis.index(standing.rank, standing.tied)]
    verdict = _("The NEIS rule gives grade {grade}.").format(grade=label)
    return " ".join([verdict, *neis.working(standing.rank, standing.tied)])


def _credit_line(term: Term, subject: Subject, part: Part, student: int, credit: CreditedMark, mark: Decimal) -> str:
    crediting, name = Crediting(subject, term.cells), part.name or subject.name
    missed, sat = crediting.mean_and_lowest(part.key), crediting.mean_and_lowest(credit.reference or 0)
    reference = next((other for other in subject.parts if other.key == credit.reference), None)
    if credit.policy is Policy.BELOW_LOWEST and missed:
        working = _("the lowest mark {mark} − 1").format(mark=number_text(missed[1]))
    elif credit.policy is Policy.TYPED or reference is None:
        working = _("typed in")
    else:
        working = f"{reference.name} {cell_text(term.cell(reference.key, student))}"
        if credit.policy is Policy.BY_MEANS and missed and sat:
            working += " × " + _("(mean {missed} ÷ mean {sat})").format(
                missed=figure_text(missed[0]), sat=figure_text(sat[0])
            )
        elif part.maximum != reference.maximum:
            working += (
                f" × {number_text(part.maximum or Decimal(100))} ÷ {number_text(reference.maximum or Decimal(100))}"
            )
        working += f" × {number_text(credit.rate)}%"
    text = _("{part} was missed and is credited with {mark}: {working}.")
    return text.format(part=name, mark=number_text(mark), working=working)


def _from_marks(term: Term, results: Results, student: int) -> list[str]:
    subject, lines = results.subject, []
    for part in subject.parts:
        cell = term.cell(part.key, student)
        mark = results.credited.get((part.key, student), cell)
        if isinstance(cell, CreditedMark) and isinstance(mark, Decimal):
            lines.append(_credit_line(term, subject, part, student, cell, mark))
        if part.weight and isinstance(mark, Decimal):
            share = number_text(round_half_up(Fraction(mark) * worth(part), 4))
            factors = map(number_text, (mark, part.maximum or Decimal(100), part.weight))
            lines.append("{}: {} ÷ {} × {} = {}".format(part.name, *factors, share))
    score = results.score(student)
    if score is not None and subject.weighted:
        text = _("The total is {total}, so the raw score is {raw} and the achievement level {level}.")
        lines.append(
            text.format(total=number_text(score), raw=round_half_up(score), level=results.achievement(student) or "–")
        )
    if score is not None and subject.standard_centre:
        lines.append(_("The standard score is {score}.").format(score=results.standard_score(score)))
    return lines


def tie_break_order(subject: Subject, marks: Mapping[int, str] | None = None) -> str:
    names = {
        part.key: f"{part.name or subject.name} {(marks or {}).get(part.key, '')}".strip() for part in subject.parts
    }
    return " → ".join(" + ".join(names[key] for key in group if key in names) for group in subject.tie_breaks)


def _from_place(term: Term, results: Results, student: int) -> list[str]:
    subject, cohort, key = results.subject, results.cohort, results.keys[student]
    rank, tied, index = cohort.places[key]
    standing, score, lines = Standing(rank, cohort.size, tied), score_of(key), []
    if cohort.cuts:
        cuts = cohort.cuts
        if index < len(cuts.minimums):
            text = _("{score} reaches {minimum}, the lowest score for {grade}.")
        else:
            text = _("{score} is under {minimum}, so the result is {grade}.")
        minimum, compared = (
            cuts.minimums[min(index, len(cuts.minimums) - 1)],
            round_half_up(score) if cuts.on_raw_score else score,
        )
        return [text.format(score=number_text(compared), minimum=number_text(minimum), grade=cuts.labels[index])]
    if cohort.frequencies[score] > tied:
        text = _("{count} students have {score}. The tie-breaks order them: {order}.")
        marks = {p.key: results.credited.get((p.key, student), term.cell(p.key, student)) for p in subject.parts}
        order = tie_break_order(subject, {part: f"({cell_text(mark)})" for part, mark in marks.items()})
        lines.append(text.format(count=cohort.frequencies[score], score=number_text(score), order=order))
    text = (
        _("{score} is rank {rank} of {size}, with {tied} tied.") if tied > 1 else _("{score} is rank {rank} of {size}.")
    )
    lines.append(text.format(score=number_text(score), rank=rank, size=cohort.size, tied=tied))
    if subject.standard_centre:
        lines.append(_("The percentile is {percentile}.").format(percentile=percentile(standing)))
    return lines + explain_standing(subject, standing, cohort, score)


def status_text(results: Results, student: int) -> str:
    """Why a student has no ordinary result; empty for one who has."""
    if student in results.pending:
        names = ", ".join(part.name or results.subject.name for part in results.pending[student])
        return _("Missing: {parts}").format(parts=names)
    if student in results.left_out:
        return _("Left out: {reason}").format(reason=cell_text(results.left_out[student]) or _("no mark"))
    if student in results.given:
        return _("Result from another school")
    return _("Not completed") if student in results.not_completed else ""


def explain_student(term: Term, key: int, student: int) -> list[str]:
    subject, outcome = term.subjects[key], term.outcome(key, student)
    if subject.source is Source.RANKS:
        if outcome and outcome.standing:
            return explain_standing(subject, outcome.standing)
        return [
            outcome.problem
            if outcome
            else _("Type a rank such as 30, 4(15) or 4(15)/532. Tab goes to the next subject.")
        ]
    results = term.results(key)
    lines = _from_marks(term, results, student)
    if student in results.not_completed:
        lines.append(_("The student did not complete the subject: they count in the head-count, and get no grade."))
    elif student in results.keys:
        lines += _from_place(term, results, student)
    elif status := status_text(results, student):
        lines += [status, _("The student does not count in the head-count.")]
    else:
        lines.append(_("The student does not take this subject."))
    if results.provisional:
        lines.append(_("This is provisional until every missing mark is settled."))
    return lines


def explain_in_full(term: Term, key: int, student: int) -> list[str]:
    """For copying and printing, where nothing around it names the rule."""
    subject, outcome = term.subjects[key], term.outcome(key, student)
    lines = [method_name(subject, with_cuts=True), *explain_student(term, key, student)]
    if outcome and outcome.standing and outcome.neis_label:
        lines.append(explain_neis_difference(subject, outcome.standing))
    return lines


def explain_average(term: Term, student: int) -> list[str]:
    terms = term.counted_grades(student)
    if not terms:
        return [_("The average appears once the student has a grade that is a number, and no impossible rank.")]
    products = " + ".join(f"{number_text(subject.credits)} × {number_text(points)}" for subject, points in terms)
    credits = number_text(sum((subject.credits for subject, _points in terms), Decimal(0)))
    lines = [
        _("Each grade counts as often as its subject has credits."),
        f"({products}) ÷ {credits} = {term.average(student)}",
    ]
    if len({subject.scale for subject, _points in terms}) > 1:
        lines.append(_("These subjects use different scales, so the average mixes unlike grades."))
    return lines


def explain_blank_grade(cohort: Cohort, index: int) -> str:
    label, ranks = cohort.labels[index], cohort.ladder.ranks(index)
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


def explain_what_if(results: Results, score: Decimal) -> str:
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
