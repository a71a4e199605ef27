"""The live board's message."""
