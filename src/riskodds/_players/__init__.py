"""Players: those built in, functions in files, outside programs, and matches between them."""
