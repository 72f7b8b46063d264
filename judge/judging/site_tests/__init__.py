"""A test as a site shows it: in a block with its output and answer, and cut off if it is long."""
