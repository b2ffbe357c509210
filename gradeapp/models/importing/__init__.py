"""Models of the import preview."""
