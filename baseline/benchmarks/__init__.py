"""Benchmarks: load a data set, answer its questions with a reader, and score the answers."""
