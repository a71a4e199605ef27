"""What the cogs of all games are built from."""
