"""Decides which messages are sent, edited and deleted, and when. The cogs put them into words."""
