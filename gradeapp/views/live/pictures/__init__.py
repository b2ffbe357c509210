"""The pictures of the audience’s screen, one to a file, and the parts that they share."""
