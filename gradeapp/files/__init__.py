"""Bytes become a grid of cells, the grid a recognised table, and tables an edit; and results become files."""
