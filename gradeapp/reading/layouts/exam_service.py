"""Chinese exam services: for each subject a score, perhaps a converted one, and ranks from the class to the city."""

from gradeapp.i18n import _
from gradeapp.reading.grid import Sheet
from gradeapp.reading.layouts.figures import Dialect, described, figure_table
from gradeapp.reading.layouts.known import KnownTable
from gradeapp.reading.layouts.rank_headings import CLASS_RANK, SCHOOL_RANK, WIDER_RANK
from gradeapp.reading.roles import Role

_DIALECT = Dialect(
    endings={
        Role.IGNORE: r"(?:班级?|年级?|学?校)?(?:排名|名次|次)?(?:进退步?|進退步?|进步|升降)(?:名次|幅度)?",
        Role.GRADE: r"(?:[赋賦]分)?等[级級第]",
        Role.CLASS_RANK: CLASS_RANK,
        Role.WIDER_RANK: WIDER_RANK,
        Role.RANK: SCHOOL_RANK,
        Role.STANDARD_SCORE: r"(?:[赋賦]分后?|等级分|转换分|标准分)(?:成绩|分数|得分|总分)?",
        Role.RAW_SCORE: r"(?:原始|卷面)(?:成绩|分数|得分|总分|分)?|原分",
        Role.SCORE: "分数|分數|成绩|成績|得分",
        Role.SUBJECT: "科目",
    },
    sums=r"[语数英外物化生政史历地]{3,}(?:总分?)?|[三四五六七八九主全\d][科门]?总分?|[三四六]科|总|(?:赋分|原始)总分",
)


def describe_exam_service(sheet: Sheet) -> KnownTable | None:
    table = figure_table(sheet, _DIALECT)
    if table is None:
        return None
    figures = table.having(Role.CLASS_RANK, Role.RANK, Role.WIDER_RANK, Role.STANDARD_SCORE)
    in_chinese = [heading for heading in figures if "一" <= heading.label.name.rstrip(")）")[-1:] <= "鿿"]
    scores = {heading.subject for heading in table.headings if heading.role in (Role.RAW_SCORE, Role.SCORE, None)}
    if not any(heading.subject in scores - {""} for heading in in_chinese):
        return None
    return described(table, _("An exam service’s report"))
