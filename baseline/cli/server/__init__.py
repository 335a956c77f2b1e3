"""The server behind `gaugereader serve`. It needs the `serve` extra."""
