"""Everything that a player reads or taps."""
