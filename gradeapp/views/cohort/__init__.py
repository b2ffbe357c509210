"""The cohort view."""
