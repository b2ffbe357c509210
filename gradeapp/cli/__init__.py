"""The commands. None but the window and its self-test imports Qt."""

kept_until_exit: list[object] = []
