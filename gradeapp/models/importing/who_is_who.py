"""Asks which of the known students a row is, where its name does not tell."""

from collections.abc import Sequence

from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _, ngettext
from gradeapp.models.importing.decision import Decision, Option
from gradeapp.reading.job import ImportJob
from gradeapp.reading.namesakes import Identities, Listing, Person, Unsure
from gradeapp.reading.placing import Identified
from gradeapp.wording.matching import as_listed
from gradeapp.wording.people import cell_text, student_label

_LEAST_FOR_ONE_ANSWER = 3  # rows


def _with_place(listing: Listing) -> str:
    text = _("{student} ({source}, row {row})")
    return text.format(student=as_listed(listing.student), source=listing.source, row=listing.row + 1)


def _telling_marks(term: Term, keys: Sequence[int]) -> list[str]:
    """Each one's mark in the first part where no two are alike, or else their place in the list."""
    for subject in term.subjects.values():
        for part in subject.parts:
            marks = [cell_text(term.cells.get(part.key, {}).get(key)) or "–" for key in keys]
            if len(set(marks)) == len(keys):
                return [" ".join(filter(None, (subject.name, part.name, mark))) for mark in marks]
    listed = list(term.students)
    return [f"#{listed.index(key) + 1}" for key in keys]


def _student_labels(term: Term, keys: Sequence[int]) -> list[str]:
    labels = [student_label(term, key) for key in keys]
    if len(set(labels)) == len(labels) and all(term.students[key].id or term.students[key].seat for key in keys):
        return labels
    return [f"{label} · {mark}" for label, mark in zip(labels, _telling_marks(term, keys), strict=True)]


def _labels(job: ImportJob, asked: Unsure) -> list[str]:
    for term in job.all_terms:
        if term.key == asked.who.term:
            return _student_labels(term, [person for person in asked.candidates if isinstance(person, int)])
    return [_with_place(person) for person in asked.candidates if isinstance(person, Listing)]


def _option(job: ImportJob, text: str, said: str, identities: Identities) -> Option:
    return Option(text, chosen=job.chosen.with_answer(Identified(said, identities)))


def _options_for_one(job: ImportJob, asked: Unsure) -> list[Option]:
    answers: list[tuple[str, Person | None]] = list(zip(_labels(job, asked), asked.candidates, strict=True))
    answers.append((_("A new student"), None))
    row = _with_place(asked.who.listing)
    return [_option(job, text, f"{row} → {text}", {asked.who: person}) for text, person in answers]


def _options_for_all(job: ImportJob, unsure: Sequence[Unsure]) -> list[Option]:
    options = []
    proposals = {each.who: each.proposed for each in unsure if each.proposed is not None}
    if len(proposals) >= _LEAST_FOR_ONE_ANSWER:
        text = ngettext("Match {count:,} row by its ID", "Match all {count:,} rows by their IDs", len(proposals))
        text = text.format(count=len(proposals))
        options.append(_option(job, text, text, proposals))
    if len(unsure) >= _LEAST_FOR_ONE_ANSWER:
        text = ngettext("{count:,} row is a new student", "All {count:,} rows are new students", len(unsure))
        text = text.format(count=len(unsure))
        options.append(_option(job, text, text, dict.fromkeys(each.who for each in unsure)))
    return options


def _question(asked: Unsure, others: int) -> str:
    sentences = [_("Which student is {student}?").format(student=_with_place(asked.who.listing))]
    if asked.proposed is not None:
        sentences.append(_("The other rows’ IDs spell their class and number, which points to the first answer."))
    if asked.has_more:
        sentences.append(_("Not all who fit are shown. Add IDs, or classes and numbers, to the file."))
    if others:
        more = ngettext("{count} more question", "{count} more questions", others).format(count=others)
        sentences.append(f"({more})")
    return " ".join(sentences)


def who_is_who(job: ImportJob) -> Decision | None:
    unsure = job.unsure
    if not unsure:
        return None
    # Those with a proposal come first, since their answers leave fewer candidates for the rest.
    asked = next((each for each in unsure if each.proposed is not None), unsure[0])
    options = _options_for_one(job, asked) + _options_for_all(job, unsure)
    text = _question(asked, others=len(unsure) - 1)
    return Decision(text, options, about=asked.who.listing, proposes=asked.proposed is not None)
