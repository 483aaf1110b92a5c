"""The hex system: the core of Star Fleet Battles. docs/hex-rules.md lists what it covers."""
