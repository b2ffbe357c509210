"""The settings that hold for every term."""

from dataclasses import dataclass
from decimal import Decimal

from gradeapp.engine.grades.marks import Policy
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import Scale


@dataclass(frozen=True)
class CreditRule:
    """How the school credits an exam that was missed for one kind of reason."""

    policy: Policy
    rate: Decimal = Decimal(100)


@dataclass(frozen=True)
class School:
    name: str = ""
    rule: Rule | None = None  # None until someone has chosen, as is the scale
    scale: Scale | None = None
    for_approved: CreditRule = CreditRule(Policy.BY_MEANS)  # 인정결
    for_illness: CreditRule = CreditRule(Policy.BY_MEANS, rate=Decimal(80))  # 질병결, and 기타결
    for_unexcused: CreditRule = CreditRule(Policy.BELOW_LOWEST)  # 미인정결
    paper: str = "A4"
    rule_confirmed: bool = False  # asked once, before the first report card
    names_hidden: bool = False

    @property
    def has_chosen(self) -> bool:
        """From then on no other rule is urged."""
        return self.rule is not None
