"""Qt model classes and controllers over the engine and the document."""
