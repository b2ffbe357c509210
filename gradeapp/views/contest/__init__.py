"""The organizer's private windows on a contest: its rules, its results and reviews of new lists."""
