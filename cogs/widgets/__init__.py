"""Controls that any feature can use: a confirmation and a pager."""
