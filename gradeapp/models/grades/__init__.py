"""Table models of a term’s students and marks."""
