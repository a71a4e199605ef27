"""Controls that any feature can use: a confirmation, a pager and shared buttons."""
