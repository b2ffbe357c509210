"""Report cards and lists on paper."""
