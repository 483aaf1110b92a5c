"""Direct-fire weapons."""
