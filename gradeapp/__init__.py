"""Rank-based grades and live award cutoffs."""

__version__ = "1.0.0"
