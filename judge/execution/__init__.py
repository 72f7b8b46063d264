"""Start, confine, measure and end processes. Nothing here knows of problems or verdicts."""
