"""The battle report: one document, and the markups that it can be written in."""
