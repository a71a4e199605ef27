"""Game nights and tournaments, for any competitive game. Nothing here knows of Discord."""
