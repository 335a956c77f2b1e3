"""The characters and the input size of our text network."""

# Class 0 is CTC's blank. Letters are folded to lower case: small print rarely shows the difference.
ALPHABET = "\0" + "0123456789-+./%°²³μ" + "abcdefghijklmnopqrstuvwxyz"
CROP_HEIGHT = 24
CROP_WIDTH = 72

_FOLDS = str.maketrans(
    {",": ".", "·": ".", "−": "-", "–": "-", "—": "-", "×": "x", "*": "x", "µ": "μ", "º": "°", "℃": "°c", "℉": "°f"}
    | {"₂": "2", "Ω": "ohm", "\u2126": "ohm"}
)


def fold(text: str) -> str:
    """Text as the recognisers spell it: lower case, with no spaces and one form of each sign."""
    return "".join(character for character in text.translate(_FOLDS).lower() if character in ALPHABET[1:])
