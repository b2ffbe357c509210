"""The manual: the pages under docs/, in a window of their own."""
