"""Enlarges one texture, so that it still tiles, its cut-outs stay crisp and its edges get no dark fringe."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from coney.assets.types import Bytes, Floats, Texture

# Takes colours with `MARGIN` texels all round and a scale. Gives the enlarged colours without the margin.
Enlarge = Callable[[Bytes, int], Bytes]

MARGIN = 16
_CUT_OUT_SHARE = 0.98  # of texels that are wholly there or wholly gone


def lanczos(padded: Bytes, scale: int) -> Bytes:
    height, width = (side - 2 * MARGIN for side in padded.shape[:2])
    return resampled(padded, (width * scale, height * scale), MARGIN)


def resampled(pixels: Bytes, size: tuple[int, int], margin: int) -> Bytes:
    """The margin feeds the filter and is left out."""
    inside = margin, margin, pixels.shape[1] - margin, pixels.shape[0] - margin
    return np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.LANCZOS, inside))


def upscale(texture: Texture, scale: int, enlarge: Enlarge = lanczos) -> Bytes:
    colours = enlarge(_padded(_spread(texture), texture, MARGIN), scale)
    return np.dstack([colours, resized_alpha(texture, (colours.shape[1], colours.shape[0]))])


def upscale_sheet(texture: Texture, scale: int, rectangles: Floats) -> Bytes:
    """Each rectangle by itself, so that no sprite or letter takes a fringe from its neighbour."""
    height, width, _ = texture.pixels.shape
    whole = upscale(texture, scale)
    corners = np.rint(rectangles.clip(0, 1) * (width, height, width, height)).astype(int)
    for left, top, right, bottom in np.unique(corners, axis=0):
        if left < right and top < bottom:
            sprite = Texture(texture.pixels[top:bottom, left:right], wrap_u=False, wrap_v=False)
            whole[top * scale : bottom * scale, left * scale : right * scale] = upscale(sprite, scale)
    return whole


def resized_alpha(texture: Texture, size: tuple[int, int]) -> Bytes:
    alpha = texture.pixels[..., 3]
    if alpha.min() == alpha.max():
        return np.full(size[::-1], alpha[0, 0])
    smooth = resampled(_padded(alpha, texture, MARGIN), size, MARGIN)
    gone, there = np.count_nonzero(alpha == 0), np.count_nonzero(alpha == 255)
    is_cut_out = gone and there and gone + there >= _CUT_OUT_SHARE * alpha.size
    return np.where(smooth >= 128, 255, 0).astype(np.uint8) if is_cut_out else smooth


def _padded(plane: NDArray[Any], texture: Texture, margin: int) -> NDArray[Any]:
    for axis, wraps in enumerate((texture.wrap_v, texture.wrap_u)):
        plane = plane.take(np.arange(-margin, plane.shape[axis] + margin), axis, mode="wrap" if wraps else "clip")
    return plane


def _spread(texture: Texture) -> Bytes:
    """The colours, with those under transparent texels taken from the nearest that show."""
    known = texture.pixels[..., 3] > 0
    if known.all() or not known.any():
        return texture.pixels[..., :3]
    # The fourth channel counts the texels that have a colour.
    weighted = np.dstack([texture.pixels[..., :3], known]).astype(np.uint16) * known[..., None]
    for _ in range(MARGIN // 2):
        padded = _padded(weighted, texture, 1)
        rows = padded[:-2] + padded[1:-1] + padded[2:]
        around = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
        reached = ~known & (around[..., 3] > 0)
        weighted[reached] = around[reached] // around[reached][:, 3:]
        known |= reached
        if known.all():
            break
    weighted[~known] = weighted[known].mean(axis=0)
    return weighted[..., :3].astype(np.uint8)
