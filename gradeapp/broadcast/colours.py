"""The awards' colours, the same on the console, in the audience window and in the overlay."""

from gradeapp.engine.contest.awards import Awards

MEDAL_COLOURS = {"gold": "#e0a815", "silver": "#9aa7b8", "bronze": "#c0733a"}
_OTHER_COLOURS = ("#3b6ff0", "#12a594", "#9a5fe0", "#d6568c", "#e8703a", "#2aa3d6", "#c9a0dc", "#b08968")
_WITHOUT_A_TIER = "#7fae3f"  # a mention, or an award that only the jury gives


def tier_colour(name: str, at: int) -> str:
    return MEDAL_COLOURS.get(name) or _OTHER_COLOURS[at % len(_OTHER_COLOURS)]


def award_colour(award: str | None, awards: Awards, accent: str = _OTHER_COLOURS[0]) -> str:
    """The best tier has the show's own colour, unless it is a medal. No award has no colour."""
    if not award:
        return ""
    names = [tier.name for tier in awards.tiers]
    if award not in names:
        return MEDAL_COLOURS.get(award, _WITHOUT_A_TIER)
    if award == names[0] and award not in MEDAL_COLOURS:
        return accent
    return tier_colour(award, names.index(award))
