"""The time, and the hours that do not count against a player."""
