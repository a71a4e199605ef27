"""The rules of the games: pure functions on immutable values, with no I/O."""
