"""Code that reads a text of some shape into the names of its values."""
