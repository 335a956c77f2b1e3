import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets, which the project does not carry."""
    if "GAUGEREADER_DATA" not in os.environ:
        pytest.skip("set GAUGEREADER_DATA to the folder of public data sets")
    return Path(os.environ["GAUGEREADER_DATA"])
