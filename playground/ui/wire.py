"""JSON for the browser. msgspec is quick, and writes NaN as the null that Plotly wants."""

import msgspec
import numpy as np


def to_text(content: object) -> str:
    return msgspec.json.encode(content, enc_hook=np.generic.item).decode()
