"""Cloaks, sensors, tow lines and boarding parties."""
