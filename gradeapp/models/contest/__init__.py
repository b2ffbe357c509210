"""Models of the contest and its show."""
