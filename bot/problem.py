class Problem(Exception):
    """Something that the operator must put right. The text says what, and needs no traceback."""
