"""The table of languages, finding their tools, and the build cache."""
