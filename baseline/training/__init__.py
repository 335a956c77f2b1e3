"""Training and self-labelling. This is the only code that needs torch."""
