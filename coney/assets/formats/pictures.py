"""A picture as an editor saved it, turned into a texture's pixels."""

import io

import numpy as np
from PIL import Image

from coney.assets.formats.binary import Data, FormatError, require
from coney.assets.types import Bytes

LARGEST_SIDE = 8192
_TOO_LARGE = f"it is over {LARGEST_SIDE} pixels a side; shrink it"


def read_picture(data: Data) -> Bytes:
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "BMP", "TGA"))
        require(max(image.size) <= LARGEST_SIDE, _TOO_LARGE)
        if not image.mode.startswith("I"):
            return np.asarray(image.convert("RGBA"))
        grey = np.asarray(image)  # of 16 bits, which `convert` would clip
    except Image.DecompressionBombError:
        raise FormatError(_TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError):
        raise FormatError("it is not a whole PNG, JPEG, WebP, BMP or TGA picture; save it again") from None
    alpha = np.where(grey == image.info.get("transparency", -1), 0, 255)
    return np.dstack([*[grey >> 8] * 3, alpha]).astype(np.uint8)
