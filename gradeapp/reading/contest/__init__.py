"""What a contest’s list says beyond its cells: which column is the total, who is a guest, and its own ranks."""
