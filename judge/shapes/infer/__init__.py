"""From example inputs to their layout, and to guessed bounds and rules."""
