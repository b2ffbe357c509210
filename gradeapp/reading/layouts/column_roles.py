"""Gives each column its role: by the user's choice or a known layout, else by the evidence."""

from gradeapp.reading.by_column import width_of
from gradeapp.reading.choices import Choices
from gradeapp.reading.evidence import (
    contestants,
    identities,
    places,
    rank_sheets,
    rescalings,
    role_questions,
    scores,
    totals,
)
from gradeapp.reading.evidence.bookkeeping import find_bookkeeping
from gradeapp.reading.evidence.chosen_answers import look_like_chosen_answers
from gradeapp.reading.evidence.constants import drop_constants, find_bracketed_maximums, give_maximums
from gradeapp.reading.evidence.differences import find_differences
from gradeapp.reading.evidence.extremes import find_extremes
from gradeapp.reading.evidence.headings import read_headings
from gradeapp.reading.evidence.rank_sheets import Numbers
from gradeapp.reading.evidence.sample import Sample, SampledColumn, sample_of
from gradeapp.reading.labels import Label
from gradeapp.reading.layouts.headers import is_class_grid
from gradeapp.reading.layouts.sections import Section
from gradeapp.reading.questions import Question
from gradeapp.reading.roles import MARKS, Role
from gradeapp.reading.vocabulary import bare, is_word_for_score, role_of


def full_name(label: Label) -> str:
    """국어 over 점수 is 국어; 정기시험 over 1회 is 정기시험 1회."""
    if label.group and is_word_for_score(label.name):
        return label.group
    return f"{label.group} {label.name}".strip()


def is_named(label: Label, wanted: str) -> bool:
    return bare(wanted) in (bare(label.text), bare(full_name(label)), bare(label.name)) and bool(bare(wanted))


def _read_class_grid(sample: Sample) -> None:
    headed = [column for column in sample.columns if column.label.text]
    for column in headed:
        if not role_of(column.label.text):
            column.role = Role.CLASS_SCORES


def _read_layout_of_table(sample: Sample, *, for_contest: bool) -> None:
    """What the headings and the kinds of cell show, whatever the numbers are."""
    read_headings(sample)
    totals.find_tasks(sample)
    identities.find_sittings(sample)
    if for_contest:
        contestants.set_origins_aside(sample)
    identities.find_people(sample)
    if for_contest:
        contestants.name_by_what_is_left(sample)
    identities.find_subject_codes(sample)
    identities.keep_one_of_each(sample)
    scores.drop_asides(sample)
    scores.drop_jottings(sample)
    rescalings.find_headed_standard_scores(sample)
    scores.find_raw_scores(sample)


def _compare_columns(sample: Sample, choices: Choices) -> list[SampledColumn]:
    """Sets aside the numbers that are not scores. Gives the constants among them."""
    find_bookkeeping(sample, for_contest=choices.for_contest)
    constants = drop_constants(sample)
    if not choices.for_contest:  # there, tasks and totals are often negative
        find_differences(sample)
    places.find_places(sample)
    totals.find_totals(sample)
    if not choices.for_contest:
        find_extremes(sample)
    rescalings.find_rescalings(sample)
    totals.find_totals(sample)  # a percentile between its summands would have hidden one
    places.find_stray_places(sample)
    places.find_what_places_follow(sample)
    if not choices.for_contest:
        totals.prefer_totals_to_items(sample)
        scores.doubt_incidentals(sample)
    return constants


def _kind_of_numbers(sample: Sample, choices: Choices) -> Numbers:
    if choices.as_ranks:
        return Numbers.RANKS
    if choices.as_ranks is False or choices.for_contest:
        return Numbers.SCORES
    return rank_sheets.weigh_numbers(sample, expected=choices.expects_ranks)


def _weigh_evidence(sample: Sample, choices: Choices, *, chosen: bool) -> list[Question]:
    numbers = _kind_of_numbers(sample, choices)
    constants = []
    if numbers in (Numbers.SCORES, Numbers.LIKELY_SCORES) and not sample.having(Role.COUNT):
        constants = _compare_columns(sample, choices)
        if choices.as_ranks is None and not choices.for_contest and rank_sheets.look_like_ranks_in_a_cohort(sample):
            numbers = Numbers.LIKELY_RANKS
    rivals = scores.fall_back_on_totals(sample)
    scores.drop_lone_subject(sample)
    scores.find_counts(sample)
    if numbers in (Numbers.RANKS, Numbers.LIKELY_RANKS):
        rank_sheets.take_as_ranks(sample)
    elif choices.as_ranks is False:
        rank_sheets.take_as_scores(sample)
    give_maximums(sample, constants)
    find_bracketed_maximums(sample)
    questions = []
    if numbers in (Numbers.LIKELY_RANKS, Numbers.LIKELY_SCORES):
        questions.append(role_questions.ranks_or_scores(likely_ranks=numbers is Numbers.LIKELY_RANKS))
    if choices.for_contest or role_questions.COLUMNS_PICKED in choices.settled:
        return questions
    if look_like_chosen_answers(sample):
        questions.append(role_questions.marks_or_answers())
    if len(rivals) > 1 and not any(total.stated for total in rivals):
        questions.append(role_questions.which_total(rivals, by_index=chosen))
    return questions + [role_questions.is_it_a_subject(doubt, by_index=chosen) for doubt in sample.doubts]


def _give_wanted_roles(sample: Sample, choices: Choices) -> None:
    for name, role in choices.wanted.items():
        exact = [column for column in sample.columns if column.label.text == name]
        for column in exact or [column for column in sample.columns if is_named(column.label, name)]:
            holds_ranks = column.role is Role.RANK and choices.as_ranks is not False
            if holds_ranks and role is Role.SCORE and not sample.having(Role.SCORE, Role.PART):
                continue  # naming a subject of ranks does not turn it upside down
            column.role = role


def _record_links(sample: Sample, section: Section, roles: dict[int, Role]) -> None:
    section.follows = {}
    section.summands = {}
    for column in sample.columns:
        score = column.follows
        while score and score.follows and roles[score.index] not in MARKS:
            score = score.follows
        if score and roles[column.index] not in MARKS:
            section.follows[column.index] = score.index
        if column.summands:
            section.summands[column.index] = tuple(summand.index for summand in column.summands)


def assign_roles(section: Section, choices: Choices, *, chosen: bool) -> dict[int, Role]:
    """Columns with nothing in them get no role. `chosen` says whether the user's roles are for this section."""
    labels = section.header.labels
    labels += [Label("", "") for _extra in range(width_of(section.grid) - len(labels))]
    stated = {index: role for index, role in choices.roles.items() if chosen and index < len(labels)}
    sample = sample_of(labels, section.grid)
    numbering = {}
    if is_class_grid([label.text for label in labels]):
        _read_class_grid(sample)
        numbering[next(index for index, label in enumerate(labels) if label.text)] = Role.NUMBER
    elif sample.columns:
        _read_layout_of_table(sample, for_contest=choices.for_contest)
        for column in sample.columns:
            column.stated = column.index in stated
            if column.role is Role.SCORE:
                column.role = stated.get(column.index, Role.SCORE)
        section.questions = _weigh_evidence(sample, choices, chosen=chosen)
    _give_wanted_roles(sample, choices)
    roles = {column.index: column.role for column in sample.columns} | numbering | stated
    _record_links(sample, section, roles)
    return roles
