"""The types that stages exchange, and the maths that needs no model."""
