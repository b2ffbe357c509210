"""Grades and award cutoffs in exact arithmetic. The names listed here are the Python API."""

from gradeapp.engine.awards import Rounding, Tier
from gradeapp.engine.cohort import Cohort
from gradeapp.engine.rules import Rule, Standing, grade
from gradeapp.engine.scales import Scale
from gradeapp.engine.ticker import Ticker

__all__ = ["Cohort", "Rounding", "Rule", "Scale", "Standing", "Ticker", "Tier", "grade"]
