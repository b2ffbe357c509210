"""Where a column's marks go."""

from dataclasses import dataclass, field
from decimal import Decimal


@dataclass(frozen=True)
class TermChoice:
    """One of the document's terms, with the name that it is to have; without a key, a new one."""

    key: int | None = None
    name: str = ""
    year: str = field(default="", compare=False)  # the school year, where the document or a title states it


@dataclass(frozen=True)
class Destination:
    """A subject or a part that the term does not have under this name is a new one."""

    subject: str
    part: str = ""  # with no name, and unless `firm`, the plan finds one where no mark is lost
    term: TermChoice = TermChoice()
    maximum: Decimal | None = None
    replaces: bool = False  # whether marks that the part already has give way
    keeps: bool = False  # the user has said that they do not
    firm: bool = False  # the user's choice or a correction, which the plan never moves to another part
    left_out: bool = False


@dataclass(frozen=True)
class Origin:
    """Tells a column from all others in an import. The pages of one sheet share theirs."""

    file: int
    sheet: str
    index: int | None
    term: str
    subject: str
    name: str
    exam: str


@dataclass(frozen=True)
class Placement:
    """A destination as the plan has settled it."""

    destination: Destination
    new_subject: bool = False
    new_part: bool = False
    differing: int = 0  # marks that the part already has, and that the column gives otherwise
    replaced_results: int = 0  # of those kept as given
