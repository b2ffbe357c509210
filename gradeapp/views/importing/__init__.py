"""The preview of files to import, and the check of a finished sheet."""
