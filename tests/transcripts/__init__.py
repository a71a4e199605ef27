"""One seeded game of each, as its players read it. `make transcripts` writes them anew."""
