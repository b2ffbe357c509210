"""The open gradebook and contest: one write path, stored in SQLite."""
