"""Setting up a subject."""
