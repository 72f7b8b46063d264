"""The shape of an output, and what it lets the judge say of one without a checker."""
