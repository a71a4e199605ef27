"""Sentences about tables that several features share."""
