"""Sources that bring scores in by themselves."""
