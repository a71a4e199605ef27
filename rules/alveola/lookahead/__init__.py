"""The search that the computers and the critic share."""
