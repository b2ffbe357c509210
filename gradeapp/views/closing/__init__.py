"""Closing a term, and correcting it afterwards."""
