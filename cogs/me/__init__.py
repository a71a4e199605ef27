"""A person's own turns, reminders and data."""
