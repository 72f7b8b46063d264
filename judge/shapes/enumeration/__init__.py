"""Listing all the small inputs of a shape, in order and with no repeats."""
