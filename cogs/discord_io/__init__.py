"""Taps come in and messages go out here. It knows Discord, and no feature."""
