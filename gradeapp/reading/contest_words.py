"""The headings of a contest's list that say where someone comes from and whom they compete with.

Each is matched against a heading as `bare` leaves it.
"""

import re

_NAME = "(name|명|이름|名|名称|名稱|全称)?"
_SCHOOL = (
    "(high|middle|home)?school|university|college|institution|institute|organi[sz]ation|org|affiliation|academy|club"
    "|schoolorcountry|schoolcountry|학교또는국가|学校或国家"
    "|(소속|출신|재학)?(학교|대학교?|기관)|소속|(所在|就读|所属|参赛)?(学校|學校|院校|高校|单位|單位)"
    "|大学|大學|机构|组织|所属"
)
_COUNTRY = "country|nation|nationality|delegation|countryregion|국가|나라|국적|国家|國家|国籍|国家地区|代表队|代表隊"
_GROUP = (
    "(age|contest)?(group|division|category)|div|league|level|track|section|bracket|province|state|region|district"
    "|(참가|응시|지원)?(부문|분야|구분|지역)|부|부별|그룹|조|분과|학교급|시도|권역"
    "|(参赛|參賽|比赛|报名)?(组别|組別|类别|類別)|组|組|分组|分組|赛道|赛区|賽區|学段|(所在)?(省份|省市|省|地区|地區)"
    "|部門|都道府県"
)

SCHOOL = re.compile(f"({_SCHOOL}){_NAME}")
COUNTRY = re.compile(f"({_COUNTRY}){_NAME}")
TEAM = re.compile(f"(team|팀|소속팀|队伍|隊伍|团队|團隊|队|隊){_NAME}")
GROUP = re.compile(f"({_GROUP}){_NAME}")
