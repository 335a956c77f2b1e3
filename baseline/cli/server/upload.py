"""What the page shows of an uploaded photo."""

import base64
import io

from fastapi import HTTPException, Response
from fastapi.responses import JSONResponse
from PIL import Image

from baseline.cli.server.guards import check_input
from baseline.diagnosis.overlay import draw_layers
from baseline.images import BadImage, open_image
from baseline.pipeline import Reader

LONGEST_PX = (900, 1200)  # near the size at which the page shows it, so that the labels stay legible


def _data_url(picture: Image.Image, kind: str, **options: int) -> str:
    picture.save(file := io.BytesIO(), kind, **options)
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"


def read_upload(reader: Reader, question: str, image: bytes) -> Response:
    """The JSON of `read`, with each reading in words, the upright photo, and a drawing of each stage to lay over it."""
    check_input(image, question)
    try:
        pixels = open_image(image)
    except BadImage as error:
        raise HTTPException(400, str(error)) from None
    result = reader.read(pixels, question)
    photo, layers = draw_layers(pixels, result, LONGEST_PX)
    shown = {
        "summaries": [reading.summary for reading in result.readings],
        "photo": _data_url(photo, "jpeg", quality=88),
        "layers": {stage: _data_url(layer, "png", compress_level=1) for stage, layer in layers.items()},
    }
    return JSONResponse(result.to_json() | shown)
