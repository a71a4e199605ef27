"""Opening a table: the game menu, `/<game> new` and the lobby."""
