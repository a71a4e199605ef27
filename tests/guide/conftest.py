collect_ignore = ["nim"]  # Its tests run in a copy of Tablebee that has Nim added.
