"""Putting each fact to the examples, and writing those that hold into the shape."""
