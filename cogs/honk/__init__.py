"""HONK! in Discord."""
