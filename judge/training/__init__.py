"""Practice contests, and the history of attempts."""
