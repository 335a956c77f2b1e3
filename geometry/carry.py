"""The carry rule: of two readings of one quantity, the finer settles the coarser."""


def carry(coarse: float, fine: float, period: float) -> tuple[float, float]:
    """The value nearest to `coarse` that leaves `fine` over a whole number of periods, and how far they disagree.

    The second is in periods, from -0.5 to 0.5.
    """
    periods = (coarse - fine) / period
    return round(periods) * period + fine, periods - round(periods)


def carried_share(turn: float) -> float:
    """How far a counter's wheel has moved on, when the next one has made this share of a turn."""
    return max(0.0, 10 * turn - 9)
