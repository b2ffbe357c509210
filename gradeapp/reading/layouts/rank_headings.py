"""Whom a rank is among, as far as its heading says."""

import re

from gradeapp.reading.roles import Role

_RANK_KO = "(?:석차|순위|등수)"
_RANK_ZH = "(?:排名|名次|位次|排|名|次)"

CLASS_RANK = (
    rf"(?:학급|(?<![가-힣])반)(?:내|별)? ?{_RANK_KO}|班[级級内]? ?{_RANK_ZH}"
    r"|クラス順位|\bclass rank|\brank in class"
)
WIDER_RANK = (
    rf"(?:전국|지역) ?{_RANK_KO}|(?:联考?|区县|全?[县市区省]|全国) ?{_RANK_ZH}"
    r"|全国順位|\b(?:national|city|county) rank"
)
SCHOOL_RANK = (
    rf"(?:전교|학교|학년|전체|교내)? ?{_RANK_KO}|(?:[学學]?校内?|年[级級段]?|[级級段]) ?{_RANK_ZH}|排名|名次|位次"
    r"|\b(?:school |year |overall )?rank"
)


def rank_role(heading: str) -> Role:
    if re.search(CLASS_RANK, heading, re.IGNORECASE):
        return Role.CLASS_RANK
    if re.search(WIDER_RANK, heading, re.IGNORECASE):
        return Role.WIDER_RANK
    return Role.RANK
