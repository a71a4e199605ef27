"""Looking after the data on the host: backups, copies, data files and the operator's orders."""
