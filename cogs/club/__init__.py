"""The club: logs, replays, reviews, records and ratings, and a server's settings."""
