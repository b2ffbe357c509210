"""The column that says where each contestant comes from."""

import re
from collections.abc import Sequence

from gradeapp.reading.contest.beside import ListedColumn
from gradeapp.reading.roles import Role
from gradeapp.reading.vocabulary import bare

_NAME = "(name|명|이름|名|名称|名稱|全称)?"
_SCHOOL = (
    "(high|middle|home)?school|university|college|institution|institute|organi[sz]ation|org|affiliation|academy|club"
    "|schoolorcountry|schoolcountry|학교또는국가|学校或国家"
    "|(소속|출신|재학)?(학교|대학교?|기관)|소속|(所在|就读|所属|参赛)?(学校|學校|院校|高校|单位|單位)|大学|大學|机构|组织|所属"
)
_COUNTRY = "country|nation|nationality|delegation|countryregion|국가|나라|국적|国家|國家|国籍|国家地区|代表队|代表隊"
_TEAM = "team|팀|소속팀|队伍|隊伍|团队|團隊|队|隊"
# The likeliest first.
_HEADINGS = [re.compile(f"({words}){_NAME}") for words in (_SCHOOL, _COUNTRY, _TEAM)]


def school_column(columns: Sequence[ListedColumn]) -> ListedColumn | None:
    """A team that is itself the contestant is nobody's school."""
    unread = [column for column in columns if column.role is Role.IGNORE]
    for heading in _HEADINGS:
        for column in unread:
            if heading.fullmatch(bare(column.heading)):
                return column
    return None
