"""The words printed on things. All are plain ASCII, which every font has and the recognisers can spell."""

import string

from baseline.synthetic.chance import Chance

_CAPTIONS = (
    "RAIN Change FAIR Stormy Very Dry Wind Regen Sturm Schoen Trocken Beau Pluie Tempete Variable Lluvia Buen Tiempo "
    "Pioggia Bello Mooi Weer Storm Regn Vackert Barometer ANEROID Compensated Precision Thermometer Termometro "
    "HYGROMETER Humidity Feuchte Humedad Normal Comfort Temp Indoor Outdoor Freezing Summer Heat Cold Warm Hot "
    "PRESSURE GAUGE Manometer Manometro Druck Pression Presion Vacuum Oil Water Wasser Eau Agua Acqua Gas Air Luft "
    "Steam Oxygen Acetylene Fuel Boost Glycerine Filled Safety Glass Stainless Steel Bronze Tube Socket Bourdon Use No "
    "DC AC SF6 Alarm Lock Rated Range Class Accuracy Capacity Max Low High Zero Adjust Set Reset Test Tested Warning "
    "Quartz Automatic Jewels Electric Radio Controlled Antimagnetic Shockproof Waterproof Made Germany U.S.A. England "
    "France Italy Japan China Swiss India Korea London Paris Berlin Wien Chicago Fabrique Hecho Patent Pat. Depose "
    "Trade Mark Model Type Typ Serial No. Nr. Co. Ltd Inc. GmbH Sons Mfg. Works Instruments Company Standard CE ISO "
    "EN837-1 EN13190 CL1.6 CL.1.0 Kl.2,5 316L 316SS IP65 G1/2 1/4NPT DIN16005 Y-100 NS63 Est.1887"
)
CAPTIONS = _CAPTIONS.split()
_ONSETS = "b c d f g h k l m n p r s t v w z br ch st tr sch th j y x qu"
_VOWELS = "a e i o u a e o er an on el ar in ex ei ou"


def any_word(chance: Chance) -> str:
    if chance.odds(0.4):
        word = chance.choice(CAPTIONS)
        return word.upper() if chance.odds(0.4) else word
    if chance.odds(0.25):
        return "".join(chance.choices(string.ascii_uppercase + string.digits * 3 + "-./", k=chance.randint(3, 8))) + "1"
    if chance.odds(0.5):  # like a maker's name
        syllables = range(chance.randint(2, 3))
        word = "".join(chance.choice(_ONSETS.split()) + chance.choice(_VOWELS.split()) for _ in syllables)[:9]
    else:
        word = "".join(chance.choices(string.ascii_lowercase + "aeioumnrt", k=chance.randint(2, 9)))
    return chance.choice([word, word.upper(), word.upper(), word.title()])


def any_digits(chance: Chance, least: int, most: int) -> str:
    return "".join(chance.choices(string.digits, k=chance.randint(least, most)))


def any_legend(chance: Chance) -> str:
    """A maker's name, a model, a serial number or a date stamp."""
    digits = any_digits(chance, 3, 11)
    date = f"20{chance.randint(10, 29)}-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
    stamp = f"{date} {chance.randint(0, 23):02}:{chance.randint(0, 59):02}"
    word = any_word(chance)
    return chance.choice([word, word, f"{word[:3].upper()}-{digits[:4]}", digits, digits, f"No.{digits}", date, stamp])
