"""Search generated cases for a failure, and shrink it."""
