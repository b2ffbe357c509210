"""What a school writes on a term's printed pages, beside the results."""

from collections.abc import Collection
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Homeroom:
    class_name: str
    teacher: str


@dataclass(frozen=True)
class CardNote:
    student: int
    text: str


@dataclass(frozen=True)
class Paperwork:
    exam: str = ""  # the occasion that the cards are for
    date: str = ""  # as typed; empty is the day of printing
    message: str = ""  # to every home
    homerooms: tuple[Homeroom, ...] = ()
    notes: tuple[CardNote, ...] = ()

    def teacher_of(self, class_name: str) -> str:
        return next((homeroom.teacher for homeroom in self.homerooms if homeroom.class_name == class_name), "")

    def note_for(self, student: int) -> str:
        return next((note.text for note in self.notes if note.student == student), "")

    def with_teacher(self, class_name: str, teacher: str) -> "Paperwork":
        homerooms = [homeroom for homeroom in self.homerooms if homeroom.class_name != class_name]
        if teacher:
            homerooms.append(Homeroom(class_name=class_name, teacher=teacher))
        homerooms.sort(key=lambda homeroom: homeroom.class_name)
        return replace(self, homerooms=tuple(homerooms))

    def with_note(self, student: int, text: str) -> "Paperwork":
        notes = [note for note in self.notes if note.student != student]
        if text:
            notes.append(CardNote(student=student, text=text))
        notes.sort(key=lambda note: note.student)
        return replace(self, notes=tuple(notes))

    def without_notes_for(self, students: Collection[int]) -> "Paperwork":
        return replace(self, notes=tuple(note for note in self.notes if note.student not in students))
