"""What belongs to one server: its lists, its reviews and its settings."""
