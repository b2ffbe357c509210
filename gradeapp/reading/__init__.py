"""Bytes become a grid of cells, the grid a recognised table, and tables a plan of where the marks go."""
