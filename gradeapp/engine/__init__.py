"""Grades and award cutoffs in exact arithmetic. The names listed here are the Python API."""

from gradeapp.engine.contest.awards import Rounding, Tier
from gradeapp.engine.contest.ticker import Ticker
from gradeapp.engine.grades.cohort import Cohort
from gradeapp.engine.grades.rules import Rule, grade
from gradeapp.engine.grades.scales import Scale
from gradeapp.engine.grades.standing import Standing

__all__ = ["Cohort", "Rounding", "Rule", "Scale", "Standing", "Ticker", "Tier", "grade"]
