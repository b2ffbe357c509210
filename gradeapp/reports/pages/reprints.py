"""The report cards that need printing again."""

from gradeapp.i18n import _
from gradeapp.reports.pages import school
from gradeapp.reports.pages.kind import Material, Selection
from gradeapp.reports.pages.printed_cards import Difference, out_of_date


def _out_of_date_scopes(material: Material) -> list[Selection]:
    """One mark can move the mean on every card, so those whose own results changed are offered apart."""
    found = out_of_date(material.term, material.students, material.progress)
    if not found:
        return []
    scopes = [Selection(label=_("Cards out of date ({count:,})").format(count=len(found)), keys=list(found))]
    own = [student for student, difference in found.items() if difference is Difference.OWN]
    if 0 < len(own) < len(found):
        scopes.append(
            Selection(label=_("Those whose own results changed ({count:,})").format(count=len(own)), keys=own)
        )
    return scopes


def card_scopes(material: Material) -> list[Selection]:
    everyone, *others = school.student_scopes(material)
    return [everyone, *_out_of_date_scopes(material), *others]
