"""Our networks as the first four stages, for analog instruments and for those that show digits."""

from baseline.readouts import Readouts
from detectors.indicators import Indicators
from detectors.instruments import find_instruments
from detectors.maps import GeometryNetwork
from detectors.texts import find_text_boxes
from geometry.parts import Pointer, Text, Ticks
from geometry.plane import Array
from geometry.regions import Instrument, Strip
from geometry.warp import Face, Photo
from ocr.reading import read_around_row, read_texts
from ocr.recognisers import PaddleRecogniser, SmallRecogniser
from ocr.second_opinion import with_second_opinion
from weights import GEOMETRY, HANDS, LEVELS, TEXT, THINGS, Weights
from weights.network import Network

READOUT_PX = (352, 704)  # the photo's longer side; the second is for when nothing at all is clear
CLEAR_SCORE, FAINT_SCORE = 0.74, 0.6


class OwnStages:
    def __init__(self, weights: Weights, threads: int) -> None:
        geometry, text, *others = (
            Network(weights.read(one), threads) for one in (GEOMETRY, TEXT, HANDS, LEVELS, THINGS)
        )
        self._geometry = GeometryNetwork(geometry)
        self._recognisers = SmallRecogniser(text), PaddleRecogniser(threads)
        self._indicators, self._readouts = Indicators(self._geometry, *others), Readouts(weights, threads)

    def detect(self, photo: Photo) -> list[Face]:
        """Any print looks a little like a row of digits, so a faint row counts only where nothing else is clear."""
        numeric = self._readouts.find(photo, READOUT_PX[0])
        has_dials = any(face.region.kind == Instrument.DECADE for face in numeric)
        clear = [face for face in numeric if has_dials or face.region.score > CLEAR_SCORE]
        analog = find_instruments(self._geometry, photo, [face.region for face in clear])
        best = max((face.region.score for face in clear + analog), default=0)
        if best < FAINT_SCORE:
            numeric = self._readouts.find(photo, READOUT_PX[1]) or numeric
        is_analog = any(face.region.score > CLEAR_SCORE for face in analog)
        return [*map(self._indicators.identified, analog), *(clear if is_analog else numeric)]

    def pointer(self, face: Face) -> tuple[Array, tuple[Pointer, ...]]:
        if face.region.kind == Instrument.DECADE:
            return self._readouts.decades.pointers(face)
        return (face.region.centre, ()) if face.region.kind.numeric else self._indicators.pointers(face)

    def ticks(self, face: Face) -> Ticks:
        if face.region.kind == Instrument.DECADE:
            return self._readouts.decades.ticks(face)
        return Ticks.none() if face.region.kind.numeric else self._indicators.ticks(face)

    def ocr(self, face: Face) -> tuple[Text, ...]:
        region = face.region
        if region.kind == Instrument.DECADE:  # its network has told which way its numerals run
            return ()
        boxes = find_text_boxes(self._geometry, face)
        if isinstance(region, Strip) and region.kind.numeric:
            places = self._readouts.rows.read(face.photo, region)
            if region.kind == Instrument.DISPLAY:
                places = with_second_opinion(self._recognisers[1], face.photo, region, places)
            return (*places, *read_around_row(*self._recognisers, face.photo, region, boxes))
        return read_texts(*self._recognisers, face, boxes)
