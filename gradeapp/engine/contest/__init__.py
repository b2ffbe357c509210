"""The contest: entrants, groups, awards and the running cutoff."""
