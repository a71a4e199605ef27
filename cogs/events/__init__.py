"""Game nights and tournaments: `/<game> event`, its message and its controls."""
