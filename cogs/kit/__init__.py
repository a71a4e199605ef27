"""What a game's cog is built from."""
