"""Text files as editors save them."""

import json
import re
from pathlib import Path


def read_text(path: Path) -> str:
    """UTF-8, -16 or -32, with or without a byte order mark, and with any line ends."""
    content = path.read_bytes()
    try:
        return re.sub(r"\r\n?", "\n", content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{path}, line {line}: not valid {error.encoding.upper()}; save it as UTF-8") from None
