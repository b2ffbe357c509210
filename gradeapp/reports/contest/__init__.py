"""A contest's results on paper and in files."""
