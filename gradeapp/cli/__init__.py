"""The commands. None but the window and its self-test imports Qt."""

# A command puts a large result here, and the program then ends without freeing it object by object.
kept_until_exit: list[object] = []
