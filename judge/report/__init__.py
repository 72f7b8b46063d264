"""Results as text, JSON, JUnit, CSV and HTML. Nothing here decides anything."""
