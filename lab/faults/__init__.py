"""One fault a file. To add one, copy the shortest."""
