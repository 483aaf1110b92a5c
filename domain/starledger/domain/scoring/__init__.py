"""Scoring that every scenario shares: standings, corrections, explanations and the audit."""
