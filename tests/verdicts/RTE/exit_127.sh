# Calls a command that does not exist, which must not look like a failure to start.
no-such-command
