"""Results written as CSV and xlsx."""
