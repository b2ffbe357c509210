"""What is printed: report cards, class lists, subject summaries and explanations."""

from collections.abc import Sequence

from gradeapp.engine.grades.scales import FIVE
from gradeapp.engine.grades.subject import Grading, Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.views.printing.paper import Grid, Paper, Picture, Text
from gradeapp.views.widgets.histogram import HistogramPainter
from gradeapp.views.widgets.theme import LIGHT
from gradeapp.wording.entries import Entry, cautions, entry, is_provisional, marked_name
from gradeapp.wording.explain import explain_blank_grade, explain_in_full, tie_break_order
from gradeapp.wording.grade_table import figures, grade_table, grade_table_titles, raw_figures_note
from gradeapp.wording.people import cell_text, field_title, student_field, student_label
from gradeapp.wording.rules import method_name, names_by_method

_SUBJECTS_ACROSS = 8


def _small(text: str, colour: str = LIGHT.muted) -> Text:
    return Text(text, 8, colour=colour, gap=2)


def _headed(term: Term, title: str, name: str) -> Paper:
    place = " · ".join(filter(None, (term.school.name, term.details.name)))
    return Paper(
        name, [Text(title, 19, True, gap=2, centred=True), Text(place, 11, colour=LIGHT.muted, gap=14, centred=True)]
    )


def _methods(subjects: Sequence[Subject]) -> list[Text]:
    """Every printout names its rules."""
    names = names_by_method(subjects, with_cuts=True)
    return [_small(method if len(names) == 1 else f"{method}: {', '.join(own)}") for method, own in names.items()]


def _shares(term: Term, key: int) -> str:
    shares = [f"{level}({share})" for level, share in term.results(key).achievement_shares]
    return " ".join(shares[:3]) + ("\n" + " ".join(shares[3:]) if shares[3:] else "")


def _card_row(term: Term, key: int, student: int, found: Entry) -> list[str]:
    subject = term.subjects[key]
    own = bool(found.score)  # not typed in as a rank, or from another school
    score = found.raw_score + (f" / {found.mean}" if found.mean else "")
    if found.deviation and (subject.scale != FIVE or not own):  # a five-grade card shows the shares instead
        score += f" ({found.deviation})"
    shares = (
        _shares(term, key)
        if own and found.achievement and (subject.scale == FIVE or subject.grading is Grading.ACHIEVEMENT)
        else ""
    )
    if subject.grading is Grading.PASS_FAIL:
        score = ""
    return [
        subject.name,
        number_text(subject.credits),
        score,
        found.achievement,
        shares,
        found.standing_text,
        found.grade,
        found.remarks,
    ]


def report_card(term: Term, student: int) -> Paper:
    paper = _headed(term, _("Report card"), student_label(term, student))
    fields = [name for name in ("class_name", "number", "id", "name") if student_field(term, student, name)]
    if fields:
        values = [student_field(term, student, name) for name in fields]
        paper.blocks.append(
            Grid(list(map(field_title, fields)), [values], left=(), strong=[len(fields) - 1], size=10.5)
        )
    entries = {
        key: found for key, s in term.subjects.items() if s.in_rank_table and (found := entry(term, key, student))
    }
    rows = [_card_row(term, key, student, found) for key, found in entries.items()]
    deviations = any("(" in row[2] for row in rows)
    titles = [_("Subject"), _("Credits"), _("Raw score / mean (deviation)") if deviations else _("Raw score / mean")]
    titles += [_("Achievement"), _("Share at each level (%)"), _("Rank (tied) / students")]
    by_scores = any(term.subjects[key].grading in (Grading.FIXED, Grading.PASS_FAIL) for key in entries)
    titles += [_("Grade") if by_scores else _("Rank grade"), _("Remarks")]
    used = [at for at in range(len(titles)) if at == len(titles) - 1 or any(row[at] for row in rows)]
    grid = Grid([titles[at] for at in used], [[row[at] for at in used] for row in rows], left=(0, len(used) - 1))
    grid.strong = [used.index(6)] if 6 in used else []
    paper.blocks.append(grid)
    if (average := term.average(student)) is not None:
        paper.blocks.append(Text(f"{_('Average grade')}  {average}", 12, True, gap=12))
    if any(is_provisional(term, key) for key in entries):
        paper.blocks.append(_small(_("Results marked provisional can still change."), LIGHT.error))
    paper.blocks += _methods([term.subjects[key] for key in entries])
    if average is not None:
        paper.blocks.append(_small(_("The average grade is weighted by credits.")))
    if deviations:
        paper.blocks.append(_small(_("Standard deviations are those of the population.")))
    return paper


def _list_cell(term: Term, key: int, student: int, found: Entry | None) -> str:
    if found is None:
        return ""
    absence = term.subjects[key].source is not Source.RANKS and cell_text(term.results(key).left_out.get(student))
    result = found.grade or found.achievement or absence or "–"
    return f"{result} ({found.raw_score or found.standing_text})" if found.raw_score or found.standing else result


def class_list(term: Term, class_name: str, students: Sequence[int]) -> Paper:
    title = _("Class {name}").format(name=class_name) if class_name else _("Class list")
    paper = _headed(term, title, title)
    entries = {
        key: [entry(term, key, student) for student in students] for key, s in term.subjects.items() if s.in_rank_table
    }
    keys = [key for key, found in entries.items() if any(found)]
    code = "number" if any(term.student(student).number for student in students) else "id"
    fields = [name for name in (code, "name") if any(student_field(term, student, name) for student in students)]
    for start in range(0, len(keys), _SUBJECTS_ACROSS):
        shown = keys[start : start + _SUBJECTS_ACROSS]
        rows = [
            [
                *(student_field(term, student, name) for name in fields),
                *(_list_cell(term, key, student, entries[key][at]) for key in shown),
                str(term.average(student) or ""),
            ]
            for at, student in enumerate(students)
        ]
        titles = [*map(field_title, fields), *(marked_name(term, key) for key in shown), _("Average grade")]
        paper.blocks.append(Grid(titles, rows, left=[len(fields) - 1], strong=[len(titles) - 1], size=8))
    paper.blocks.append(
        _small(_("Each cell shows the grade, and in brackets the raw score or a rank that was typed in."))
    )
    paper.blocks += _methods([term.subjects[key] for key in keys])
    paper.blocks += [
        _small(f"{term.subjects[key].name}: {text}", LIGHT.error) for key in keys for text in cautions(term, key, 40)
    ]
    return paper


def subject_summary(term: Term, key: int) -> Paper:
    results, name = term.results(key), marked_name(term, key)
    subject, cohort, paper = results.subject, results.cohort, _headed(term, name, name)
    paper.blocks.append(Text(method_name(subject, with_cuts=True), 10, True, gap=6))
    paper.blocks += [Text(text, 9, colour=LIGHT.error) for text in cautions(term, key, 60)]
    titles, values = zip(*figures(results), strict=True)
    paper.blocks.append(Grid(titles, [values], left=(), size=10))
    paper.blocks.append(Picture(210, lambda painter, box: HistogramPainter(cohort).paint(painter, box, LIGHT, 34)))
    paper.blocks.append(Grid(grade_table_titles(), grade_table(cohort), left=(), strong=[0], gap=8))
    notes = [explain_blank_grade(cohort, at) for at, band in enumerate(cohort.bands) if not band.students]
    if subject.weighted:
        weights = (f"{part.name} {number_text(part.weight)}%" for part in subject.parts if part.weight)
        notes.append(f"{_('Parts')}: {', '.join(weights)}")
        notes.append(raw_figures_note(results))
    if subject.tie_breaks:
        notes.append(f"{_('Tie-breaks')}: {tie_break_order(subject)}")
    if results.has_achievement and subject.source is Source.SCORES:
        notes.append(f"{_('Share at each level (%)')}: {' '.join(_shares(term, key).split())}")
    paper.blocks += map(_small, [*notes, _("Standard deviations are those of the population.")])
    return paper


def explanation(term: Term, key: int, student: int) -> Paper:
    who, found = student_label(term, student), entry(term, key, student) or Entry()
    paper = _headed(term, _("How this grade was worked out"), who)
    row = [
        who,
        term.subjects[key].name,
        found.score or "–",
        found.standing_text or "–",
        found.grade or found.achievement or "–",
    ]
    paper.blocks.append(
        Grid([_("Student"), _("Subject"), _("Score"), _("Rank"), _("Grade")], [row], left=(0, 1), strong=[4], size=10)
    )
    paper.blocks += [
        Text(line, 10.5, bold=not at, gap=6) for at, line in enumerate(explain_in_full(term, key, student))
    ]
    return paper
