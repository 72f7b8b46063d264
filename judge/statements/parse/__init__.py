"""From the text of a statement to the clauses of its sentences."""
