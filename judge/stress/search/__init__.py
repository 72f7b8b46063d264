"""Looking for an input that fails."""
