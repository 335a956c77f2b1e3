"""Our stages for instruments that show digits: rows of them, and a meter's small dials."""

from baseline.instruments.decades import LEAST_IN_ROW
from detectors.readouts import DecadeFinder, propose_readouts
from geometry.regions import Instrument, Strip, distinct
from geometry.warp import Face, Photo
from ocr.digits import RowReader
from weights import DECADES, DIGITS, READOUTS, Weights
from weights.network import Network

LEAST_SCORE = 0.52


class Readouts:
    def __init__(self, weights: Weights, threads: int) -> None:
        self._proposals, digits, decades = (
            Network(weights.read(name), threads) for name in (READOUTS, DIGITS, DECADES)
        )
        self.rows, self.decades = RowReader(digits), DecadeFinder(decades)

    def find(self, photo: Photo, longest_px: int) -> list[Face]:
        """A small dial counts only beside a counter, or in a row of its kind."""
        proposed = propose_readouts(self._proposals, photo, longest_px)
        rows = [row for one in proposed if isinstance(one, Strip) for row in self.rows.settled(photo, one)]
        kept = distinct(rows, LEAST_SCORE, size_power=0.2)  # a piece of a row may look as clear as all of it
        dials = [one for one in proposed if one.kind == Instrument.DECADE]
        least = 1 if any(row.kind == Instrument.ROLLERS for row in kept) else LEAST_IN_ROW
        checked = (self.decades.checked(Face.of(photo, dial)) for dial in (dials if len(dials) >= least else ()))
        faces = [face for face in checked if face and face.region.score > LEAST_SCORE]
        return [Face.of(photo, row) for row in kept] + (faces if len(faces) >= least else [])
