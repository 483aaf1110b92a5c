"""The Full Thrust rule system. docs/thrust-rules.md lists its rules."""
