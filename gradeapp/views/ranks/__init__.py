"""The rank table."""
