"""Rank-based grades and live award cutoffs."""

__version__ = "2.0.0"
