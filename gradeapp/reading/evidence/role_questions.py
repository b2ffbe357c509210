"""What is asked where the evidence leaves a column's role in doubt."""

from collections.abc import Mapping, Sequence

from gradeapp.engine.numbers import shortened
from gradeapp.i18n import _
from gradeapp.reading.choices import Choices
from gradeapp.reading.evidence.sample import Doubt, SampledColumn
from gradeapp.reading.grid import column_letter
from gradeapp.reading.questions import Answer, Question
from gradeapp.reading.roles import Role

COLUMNS_PICKED = "columns-picked"  # among the settled questions where the user has named the columns to grade


def _title(column: SampledColumn) -> str:
    return shortened(column.label.text) or _("Column {letter}").format(letter=column_letter(column.index))


def _giving(roles: Mapping[SampledColumn, Role], *, by_index: bool) -> Choices:
    """Roles by index are for a sheet's first table only."""
    if by_index:
        return Choices(roles={column.index: role for column, role in roles.items()})
    return Choices(wanted={column.label.text: role for column, role in roles.items()})


def ranks_or_scores(*, likely_ranks: bool) -> Question:
    ranks = Answer(_("Ranks: 1 is the best"), Choices(as_ranks=True))
    scores = Answer(_("Scores: the highest is the best"), Choices(as_ranks=False))
    return Question(
        key="ranks-or-scores",
        text=_("Are these numbers ranks or scores?"),
        answers=(ranks, scores) if likely_ranks else (scores, ranks),
        remedy=_("Add --numbers ranks or --numbers scores."),
    )


def marks_or_answers() -> Question:
    return Question(
        key="marks-or-answers",
        text=_("These columns may hold the options that the students chose, not marks. Are they marks?"),
        answers=(Answer(_("Yes, they are marks")),),
        remedy=_("Use a file that has been marked, or name the columns to grade with --column."),
    )


def which_total(totals: Sequence[SampledColumn], *, by_index: bool) -> Question:
    answers = []
    for total in totals:
        roles = dict.fromkeys(totals, Role.TOTAL) | {total: Role.SCORE}
        answers.append(Answer(_title(total), _giving(roles, by_index=by_index)))
    return Question(
        key="which-total",
        text=_("Which column is the total: {names}?").format(names=", ".join(map(_title, totals))),
        answers=tuple(answers),
        remedy=_("Name the columns to grade with --column."),
    )


def _doubt_text(column: SampledColumn) -> str:
    name = _title(column)
    if column.role is Role.TOTAL:
        return _("“{name}” is the total of other columns in most rows. Is it a subject to grade?").format(name=name)
    if column.follows:
        text = _("“{name}” may only be a rank, a grade or a percentile for “{score}”. Is it a subject to grade?")
        return text.format(name=name, score=_title(column.follows))
    return _("“{name}” may not hold scores. Is it a subject to grade?").format(name=name)


def is_it_a_subject(doubt: Doubt, *, by_index: bool) -> Question:
    column = doubt.column
    otherwise = _giving({column: doubt.other_role}, by_index=by_index)
    grade_it = _("Yes, grade it")
    leave_it = _("No, do not grade it")
    if doubt.other_role is Role.SCORE:
        answers = (Answer(leave_it), Answer(grade_it, otherwise))
    else:
        answers = (Answer(grade_it), Answer(leave_it, otherwise))
    return Question(
        key=f"is-subject:{column.index}:{column.label.text}",
        text=_doubt_text(column),
        answers=answers,
        remedy=_("Name the columns to grade with --column."),
    )
