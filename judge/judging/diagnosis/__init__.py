"""Learning more about a failure than its verdict."""
