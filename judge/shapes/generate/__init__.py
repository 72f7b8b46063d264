"""Drawing inputs from a shape."""
