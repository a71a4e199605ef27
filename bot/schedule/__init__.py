"""Does what is due, with nobody asking."""
