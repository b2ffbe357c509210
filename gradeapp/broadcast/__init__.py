"""What goes on air, the server and files that carry it, and the feeds that bring scores in."""
