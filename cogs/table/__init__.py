"""The taps and commands at a table that has begun."""
