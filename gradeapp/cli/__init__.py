"""The commands. None but the window and its self-test imports Qt."""
