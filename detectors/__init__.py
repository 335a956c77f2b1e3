"""Pixels to instruments, pointers, ticks and text boxes."""
