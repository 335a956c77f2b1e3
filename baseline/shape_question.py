"""The grammar of questions about shapes.

A quantity is a measure of a thing: "the area of the red circle", "the image's width". A question has one quantity, or
two: the one asked for and its reference. Either may leave out its measure or its thing, and share the other's.
"""

import re
import unicodedata
from dataclasses import dataclass, replace

from PIL import ImageColor

from geometry.colours import colour_name
from geometry.failure import Failure, Stage

IMAGE = "image"
_KINDS = {
    "circle": "circle|dis[ck]",
    "triangle": "triangle",
    "rectangle": "rectangle|oblong",
    "square": "square",
    "shape": "shape|object|polygon",
    IMAGE: "image|picture|canvas|photo",
}
_UNMEASURED = "ellipse|oval|pentagon|hexagon|octagon|star|trapezoid|trapezium|rhombus|parallelogram"
_EDGE = r"(?:[ -]length)? (?:side|edge)"
_MEASURES = {
    "shortest side": rf"(?:short(?:er|est)?|small(?:er|est)){_EDGE}",
    "medium side": rf"(?:medium|middle|median|intermediate|second[ -](?:longest|shortest)){_EDGE}",
    "longest side": rf"(?:long(?:er|est)?|large(?:r|st)){_EDGE}|hypotenuse",
    "side": "(?<!hand )(?<!left )(?<!right )side|edge",
    "radius": "radius|radii",
    "diameter": "diameter",
    "perimeter": "perimeter|circumference",
    "area": "area|surface",
    "diagonal": "diagonal",
    "width": "width|breadth",
    "height": "height",
    "length": "length",
}
# How a comparison names its measure when no noun does.
_IMPLIED = {
    "area": r"larg|big|small|size|fit|cover|occup|takes? up|fraction|percent",
    "width": "wide",
    "height": "tall",
}

_COLOUR = "|".join(sorted(ImageColor.colormap, key=len, reverse=True))
_THING = re.compile(
    r"\b(?:(?P<rank>(?:larg|bigg|small)e(?:r|st)) )?"
    rf"(?:(?:light |dark )?(?P<colour>{_COLOUR})(?:[ -]colou?red)? )?"
    rf"(?P<noun>{'|'.join(_KINDS.values())}|{_UNMEASURED}|(?(colour)one|(?!)))s?\b"
    r"(?! (?:inch|foot|feet|(?:centi|milli)?met(?:er|re)|pixel|unit|cm|mm|px|root|gauge|dial|panel|face|\w+meter))"
)
_MEASURE = re.compile("|".join(rf"\b({words})s?\b" for words in _MEASURES.values()))
_NUMBER = r"(\d+(?:\.\d+)?|\.\d+|one)\b"
_GIVEN = re.compile(  # after a reference: "is 1 unit", "= 2.5 cm", "as the unit"
    r"^,? ?(?:(?:is|are|was|were|be|as|to|equals?|equal|measures?|has|of|set|taken|defined|considered|used|exactly|"
    r"assumed|normali[sz]ed|represents?|length|area|[=:]) ?)+"
    rf"(?:{_NUMBER}(?: ?(?:square )?(mm|cm|km|m|inch|feet|ft|px)(?:es)?2?\b)?"
    r"|(?:the |a |our )?(?:unit|reference|base|yardstick))"
)
_AGAINST = re.compile(  # before a reference
    r"(?:relative to|compared (?:to|with|against)|comparison (?:to|with)|respect to|relation to|versus|vs\.?|than|"
    r"(?:units?|terms|multiples?|fraction|percent(?:age)?|proportion|share|part|how much) of|divided by|against|using)"
    r"(?: (?:the|that of|a|an))* $"
)
_GREATER = "(?:long|short|larg|bigg|small)er"
_NOT_A_RATIO = re.compile(
    r"^(?:is|are|does) the\b|\b(difference|sum|combined|together|plus|minus|product|average|distance|angle|exceeds?|"
    rf"which (?:shape|one|of|has|is {_GREATER})|how much (?:{_GREATER}|more|less)|percent(?:age)? {_GREATER})\b"
)
_COMPARES = re.compile(
    r"\b(ratio|divided?|over|relative|compared|times|versus|than|proportion|fraction|percent\w*|respect|relation|if|"
    r"units? of)\b"
)


@dataclass(frozen=True)
class Thing:
    kind: str
    colour: str | None = None
    rank: str | None = None  # "largest" or "smallest"

    def __str__(self) -> str:
        return " ".join(filter(None, (self.rank, self.colour, self.kind)))


@dataclass(frozen=True)
class Quantity:
    measure: str
    thing: Thing


@dataclass(frozen=True)
class ShapeQuestion:
    """Asks for `asked / reference * factor`, or for `asked` in pixels."""

    asked: Quantity
    reference: Quantity | None = None
    factor: float = 1.0
    unit: str | None = None


@dataclass(frozen=True)
class _Phrase:
    start: int
    end: int
    measure: str | None = None
    thing: Thing | None = None


def _normalised(question: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", question).replace("’", "'").lower().split())


def _thing(found: re.Match[str]) -> Thing:
    noun = "shape" if found["noun"] == "one" else found["noun"]
    kind = next((kind for kind, words in _KINDS.items() if re.fullmatch(words, noun)), noun)
    rank = found["rank"] and ("smallest" if found["rank"].startswith("small") else "largest")
    return Thing(kind, found["colour"] and colour_name(ImageColor.getrgb(found["colour"])[:3]), rank)


def _phrases(text: str) -> list[_Phrase]:
    """The measures and things in order, with each measure joined to the thing that it is of."""
    words = [_Phrase(*m.span(), measure=list(_MEASURES)[(m.lastindex or 1) - 1]) for m in _MEASURE.finditer(text)]
    words += [_Phrase(*m.span(), thing=_thing(m)) for m in _THING.finditer(text)]
    phrases: list[_Phrase] = []
    for word in sorted(words, key=lambda word: word.start):
        last = phrases[-1] if phrases else _Phrase(0, 0)
        between = text[last.end : word.start]
        of = re.fullmatch(r" (?:of|for)(?: (?:the|this|an?|whole|entire|full))* ", between)
        owns = re.fullmatch(r"(?:'s?)?(?: (?:total|overall))? | (?:has|have|with|having)(?: an?)? ", between)
        if word.thing and last.measure and not last.thing and of:
            phrases[-1] = replace(last, end=word.end, thing=word.thing)
        elif word.measure and last.thing and last.measure in (None, "length") and owns:
            phrases[-1] = replace(last, end=word.end, measure=word.measure)
        elif word.measure and last.measure and not last.thing and (of or between == " "):  # "length of the radius"
            phrases[-1] = replace(
                last, end=word.end, measure=last.measure if word.measure == "length" else word.measure
            )
        elif not (
            word.thing == Thing(IMAGE)
            and re.search(r"(?<!fit )(?<!fits )\b(in|at|from|given) (the|this) $", text[: word.start][-20:])
        ):
            phrases.append(word)
    return phrases


def is_about_shapes(question: str) -> bool:
    """Whether it measures a shape or the image. "The pointer in the red circle" does not."""
    phrases = _phrases(_normalised(question))
    shapes = [phrase for phrase in phrases if phrase.thing and phrase.thing.kind not in (IMAGE, "shape")]
    measured = [phrase for phrase in phrases if phrase.measure and phrase.thing]
    return bool(shapes and len(phrases) > 1) or any(
        phrase.thing and phrase.thing.kind != "shape" for phrase in measured
    )


def parse_shape_question(question: str) -> ShapeQuestion | Failure:
    text = _normalised(question)
    phrases = _phrases(text)
    if (other := _NOT_A_RATIO.search(text)) and not (
        other[0].startswith("how much") and re.search(r"ratio|times|factor|multiple", text)
    ):
        return Failure(Stage.QUESTION, f'"{other[0]}" asks for something other than a measure or a ratio of two')
    named = [phrase for phrase in phrases if phrase.thing]
    if len(named) > 2:  # then a bare "the image" only sets the scene
        named = [phrase for phrase in named if phrase.measure or phrase.thing != Thing(IMAGE)]
    if not named:
        return Failure(Stage.QUESTION, "the question names no shape, such as the red circle or the image")
    loose = [phrase for phrase in phrases if not phrase.thing]
    shared = next((phrase.measure for phrase in [*loose, *named] if phrase.measure not in (None, "length")), None)
    shared = shared or next((measure for measure, words in _IMPLIED.items() if re.search(words, text)), None)
    if len(named) == 1:  # "the width of the image to its height"
        others = [
            phrase
            for phrase in loose
            if phrase.measure != named[0].measure and (phrase.measure != "length" or named[0].measure == "width")
        ]
        both = others + named if named[0].measure or not others else others
        named = sorted((replace(phrase, thing=named[0].thing) for phrase in both), key=lambda phrase: phrase.start)
    quantities: dict[Quantity, _Phrase] = {}
    for phrase in named:
        measure = phrase.measure or shared or next((p.measure for p in phrases if p.measure), None)
        if not measure or not phrase.thing:
            return Failure(Stage.QUESTION, f"the question doesn't say which measure of the {phrase.thing} it means")
        quantities.setdefault(Quantity(measure, phrase.thing), phrase)
    if len(quantities) > 2:
        return Failure(Stage.QUESTION, f"the question names {len(quantities)} quantities, and a ratio has two")
    if len(quantities) == 2:
        return _ratio(text, quantities)
    (quantity,) = quantities
    if len(named) > 1:
        return ShapeQuestion(quantity, quantity)
    if _COMPARES.search(text):
        return Failure(Stage.QUESTION, f"the question doesn't say what to compare the {quantity.thing} with")
    return ShapeQuestion(quantity)


def _ratio(text: str, quantities: dict[Quantity, _Phrase]) -> ShapeQuestion:
    """The reference is the quantity whose size is given. Failing that it is the second, unless the wording says not."""
    (first, one), (second, other) = quantities.items()
    for asked, reference, phrase in [(first, second, other), (second, first, one)]:
        if given := _GIVEN.search(text[phrase.end :]):
            unit = given[2] and given[2] + "²" * (asked.measure == "area")
            return ShapeQuestion(asked, reference, float(given[1]) if given[1] not in (None, "one") else 1.0, unit)
    before, between, after = text[: one.start], text[one.end : other.start], text[other.end :]
    fronted = bool(_AGAINST.search(before)) and not _AGAINST.search(between) and not re.search(r"\b(to|and)\b", between)
    inverted = re.search(r"\b(fits?|go(es)?) (in|into|inside)\b", text) or re.search(
        r"times (smaller|shorter|less)|as 1 is to", text
    )
    asked, reference = (second, first) if fronted != bool(inverted) else (first, second)
    if re.search(r"percent|%", text):
        return ShapeQuestion(asked, reference, 100, "%")
    to = re.search(r"what is to (\d+(?:\.\d+)?)", after)
    return ShapeQuestion(asked, reference, float(to[1]) if to else 1.0)
