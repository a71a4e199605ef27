"""What is stored, as typed values. Times are whole seconds since 1970, in UTC.

Records are stored as JSON: a new field needs a default, and an old one keeps its name and meaning.
"""
