"""What each printed page says. A new page is a file here and a line in `registry`."""
