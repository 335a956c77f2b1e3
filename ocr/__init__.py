"""Text boxes to numerals and words."""
