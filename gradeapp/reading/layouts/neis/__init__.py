"""The lists that NEIS, the Korean schools’ system, exports. Each is one file."""
