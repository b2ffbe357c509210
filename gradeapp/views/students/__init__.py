"""The Students view."""
