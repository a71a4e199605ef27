"""A game of each, and the picker, as players read them. `make transcripts` writes them anew."""
