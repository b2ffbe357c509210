"""Where the reader is unsure, it asks. Meanwhile it reads on by the likely answer, for the preview to show."""

from dataclasses import dataclass, field, replace

from gradeapp.reading.choices import Address, Choices


@dataclass(frozen=True)
class Answer:
    text: str
    choices: Choices = field(default_factory=Choices)  # what it adds to those already made


@dataclass(frozen=True)
class Question:
    key: str  # the same each time that the file is read, and in every language
    text: str
    answers: tuple[Answer, ...]  # the likely one first
    remedy: str = ""  # for the commands: a sentence that names the flags that answer it
    address: Address | None = None  # the cell to look at
    stops_commands: bool = True  # one odd mark is only a note there
    note: str = ""  # what they say of it then, if not its text

    def answered(self, choices: Choices, answer: Answer) -> Choices:
        merged = choices.merged(answer.choices)
        return replace(merged, settled=merged.settled | {self.key})
