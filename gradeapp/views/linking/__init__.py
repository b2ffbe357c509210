"""The same person in different terms."""
