"""Gives every column of an import's files its destination: the one chosen for it, or else the one proposed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from unicodedata import normalize

from gradeapp.engine.grades.term import Term
from gradeapp.reading.by_subject import GRADED_ROLES, destination_of
from gradeapp.reading.destination import Destination, Origin, Placement, TermChoice
from gradeapp.reading.joining import SourcedTable, source_name
from gradeapp.reading.namesakes import Identities
from gradeapp.reading.proposals import Proposer, subjects_of_scores
from gradeapp.reading.roles import Role
from gradeapp.reading.subject_names import KnownSubjects
from gradeapp.reading.table import MarkColumn, Reading, Table
from gradeapp.reading.term_names import TermFinder


@dataclass(frozen=True)
class FileTerm:
    """The columns of a file that go to one term together."""

    file: int
    term: str = ""  # as MarkColumn has it


@dataclass(frozen=True)
class Identified:
    """One answer to who is who."""

    text: str
    identities: Identities


@dataclass(frozen=True)
class Chosen:
    """What the user has said. It lasts for one import, and is never remembered for another file."""

    terms: Mapping[FileTerm, TermChoice] = field(default_factory=dict)
    columns: Mapping[Origin, Destination] = field(default_factory=dict)
    pasted_over: bool = False  # the marks were pasted onto those that they are to replace
    head_count: int | None = None  # for all the ranks that have none
    head_count_later: bool = False
    identified: tuple[Identified, ...] = ()  # oldest first

    @property
    def identities(self) -> Identities:
        return {who: person for answer in self.identified for who, person in answer.identities.items()}

    def with_answer(self, answer: Identified) -> "Chosen":
        return replace(self, identified=(*self.identified, answer))

    def without_last_answer(self) -> "Chosen":
        return replace(self, identified=self.identified[:-1])

    def with_term(self, origin: Origin, term: TermChoice) -> "Chosen":
        """Subjects and parts are proposed afresh, from what that term has."""
        moved = _file_term(origin)
        kept = {
            other: chosen for other, chosen in self.columns.items() if _file_term(other) != moved or chosen.left_out
        }
        return replace(self, terms={**self.terms, moved: term}, columns=kept)

    def with_columns(self, origins: Sequence[Origin], destination: Destination) -> "Chosen":
        return replace(self, columns={**self.columns, **dict.fromkeys(origins, destination)})


@dataclass
class Placed:
    tables: list[SourcedTable] = field(default_factory=list)  # without the columns that are left out
    left_out: dict[Origin, Placement] = field(default_factory=dict)
    roster_term: TermChoice = field(default_factory=TermChoice)  # for students who come without marks


def _file_term(origin: Origin) -> FileTerm:
    return FileTerm(file=origin.file, term=origin.term)


def origin_of(file: int, table: Table, column: MarkColumn) -> Origin:
    return Origin(
        file=file,
        sheet=table.sheet,
        index=column.index,
        term=column.term,
        subject=column.subject,
        name=column.name,
        exam=column.exam,
    )


def _stem(reading: Reading) -> str:
    return normalize("NFC", PurePath(reading.loaded.name).stem)  # macOS takes Hangul apart in file names


class _Placer:
    def __init__(self, shown: Term, terms: Sequence[Term], chosen: Chosen) -> None:
        self._terms = {term.key: term for term in terms}
        self._finder = TermFinder(shown, terms)
        self._chosen = chosen
        self._named_terms: dict[FileTerm, TermChoice | None] = {}
        self._known_subjects: dict[TermChoice, KnownSubjects] = {}
        self.placed = Placed()

    def find_terms(self, file: int, reading: Reading) -> None:
        """For all files first, since those that name no term follow a shown term that another file names."""
        title = "\n".join(dict.fromkeys(table.title for table in reading.tables))
        for stated in dict.fromkeys(column.term for column in reading.columns) or [""]:
            file_term = FileTerm(file=file, term=stated)
            if chosen := self._chosen.terms.get(file_term):
                self._named_terms[file_term] = self._finder.named(chosen.name) if chosen.key is None else chosen
            elif stated:
                self._named_terms[file_term] = self._finder.for_stated(stated)
            else:
                self._named_terms[file_term] = self._finder.for_title(title, _stem(reading))

    @property
    def shown(self) -> TermChoice:
        return self._finder.shown

    def _term_for(self, file_term: FileTerm) -> TermChoice:
        term = self._named_terms.get(file_term)
        if term is None or term.key == self._finder.shown.key:
            return self._finder.shown
        return term

    def place(self, file: int, reading: Reading, table: Table) -> None:
        proposers: dict[TermChoice, Proposer] = {}
        kept = []
        for column in table.columns:
            if column.role not in (*GRADED_ROLES, Role.TIE_BREAK):
                continue
            origin = origin_of(file, table, column)
            term = self._term_for(_file_term(origin))
            if term not in proposers:
                proposers[term] = self._proposer(term, table, _stem(reading))
            destination = self._chosen.columns.get(origin) or self._proposed(proposers[term], column)
            if origin not in self._chosen.columns and self._repeats_own_results(column, term):
                destination = replace(destination, left_out=True)
            destination = replace(destination, term=term)
            if destination.left_out:
                self.placed.left_out[origin] = Placement(destination)
            else:
                kept.append(replace(column, destination=destination, origins=(origin,), file_stem=_stem(reading)))
        self._learn_subjects(kept)
        if not table.columns:
            self.placed.roster_term = self._term_for(FileTerm(file=file))
        if kept or not table.columns:
            sourced = SourcedTable(replace(table, columns=kept), source=source_name(reading, table), file=file)
            self.placed.tables.append(sourced)

    def _learn_subjects(self, placed: Sequence[MarkColumn]) -> None:
        """Only once a whole table is placed, so that its columns do not sway each other."""
        for destination in map(destination_of, placed):
            if destination.subject:
                self._known_subjects[destination.term].add(destination.subject)

    def _repeats_own_results(self, column: MarkColumn, term: TermChoice) -> bool:
        """A record's results of a term that is graded here would take their students out of its ranking."""
        if term.key is None or not column.given or column.term in ("", term.name):
            return False
        return any(self._terms[term.key].cells.values())

    def _proposed(self, proposer: Proposer, column: MarkColumn) -> Destination:
        proposed = proposer.destination(column)
        return replace(proposed, replaces=proposed.replaces or self._chosen.pasted_over)

    def _proposer(self, term: TermChoice, table: Table, file_stem: str) -> Proposer:
        known = Term() if term.key is None else self._terms[term.key]
        if term not in self._known_subjects:
            self._known_subjects[term] = KnownSubjects(subject.name for subject in subjects_of_scores(known))
        return Proposer(known, table, file_stem, self._known_subjects[term])


def place_columns(readings: Sequence[Reading], shown: Term, terms: Sequence[Term], chosen: Chosen) -> Placed:
    placer = _Placer(shown, terms, chosen)
    for file, reading in enumerate(readings):
        placer.find_terms(file, reading)
    placer.placed.roster_term = placer.shown
    for file, reading in enumerate(readings):
        for table in reading.tables:
            placer.place(file, reading, table)
    return placer.placed
