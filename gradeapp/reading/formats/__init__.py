"""Each container format, read into sheets of text."""
