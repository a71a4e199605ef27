"""What all pictures are made of, so that the games look like one family."""
