"""The running service: command line, client, tables, store and scheduler."""
