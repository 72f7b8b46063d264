"""Reading what a statement says of the output."""
