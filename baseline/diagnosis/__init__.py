"""Ways to see what the stages did."""
