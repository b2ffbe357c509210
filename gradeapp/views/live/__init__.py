"""The operator’s console and the audience window."""
