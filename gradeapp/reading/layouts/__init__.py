"""Recognisers that find tables in a sheet."""
