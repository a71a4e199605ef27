"""The connection to Discord: how fast requests leave, and how commands come in."""
