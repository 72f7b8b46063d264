"""The shrinker and its passes."""
