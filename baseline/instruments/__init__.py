"""One module for each way of reading: parts in, value out."""
