"""Every kind of printed page, in the order in which the print dialog offers them."""

from gradeapp.reports.pages import (
    class_list,
    class_sheet,
    explanation,
    report_card,
    slips,
    student_page,
    subject_summary,
)
from gradeapp.reports.pages.kind import Material, PageKind

PAGE_KINDS = (
    report_card.KIND,
    slips.KIND,
    class_sheet.KIND,
    class_list.KIND,
    subject_summary.KIND,
    student_page.KIND,
    explanation.KIND,
)


def kinds_for(material: Material) -> list[PageKind]:
    if material.chosen_result is not None:
        return [explanation.KIND]  # it was asked for by name
    if material.records and material.records.is_private:
        return [student_page.KIND]
    return [kind for kind in PAGE_KINDS if kind.is_offered(material)]
