"""Slow work in other processes, and the fair queues in front of it."""
