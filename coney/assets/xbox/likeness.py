"""Finds a PS2 texture's picture among the Xbox's textures, which have no names."""

from collections.abc import Iterable

import numpy as np
from PIL import Image

from coney.assets.formats.binary import Data
from coney.assets.types import Bytes, Floats
from coney.assets.xbox.images import Texels

# On a scale of 255. True pairs score 5 to 15 and false ones over 25; their structures agree by 0.9 and by about 0.
_WORST_SCORE = 20.0
_LEAST_STRUCTURE, _LEAST_STRUCTURE_IF_MUCH_LARGER = 0.5, 0.9
_FLAT = 2.0  # the spread of a texture's brightness under which it has no structure
_LUMINANCE = np.array([0.299, 0.587, 0.114], np.float32)
_THUMBNAIL, _SHORTLIST = (8, 8), 6


def _shrunk(image: Image.Image, size: tuple[int, int]) -> Floats:
    return np.asarray(image.resize(size, Image.Resampling.BOX), np.float32).reshape(-1, 4)


def _score(ours: Floats, theirs: Floats) -> Floats:
    """The colour difference where both show, plus the alpha difference."""
    gaps, shown = np.abs(theirs - ours), theirs[..., 3] * ours[..., 3]
    colour = (gaps[..., :3] @ np.full(3, 1 / 3, np.float32) * shown).sum(axis=-1) / (shown.sum(axis=-1) + 1)
    return np.asarray(colour + gaps[..., 3].mean(axis=-1))


def _structures_agree(ours: Floats, theirs: Floats, much_larger: bool) -> bool:
    """Without this, a small blurred texture matches anything of its colour."""
    one, other = (pixels[:, :3] @ _LUMINANCE * pixels[:, 3] / 255 for pixels in (ours, theirs))
    if one.std() < _FLAT:
        return not much_larger
    agreement = float(((one - one.mean()) * (other - other.mean())).mean() / (one.std() * other.std() + 1e-6))
    return agreement >= (_LEAST_STRUCTURE_IF_MUCH_LARGER if much_larger else _LEAST_STRUCTURE)


class Candidates:
    def __init__(self, textures: Iterable[tuple[Texels, Data]]) -> None:
        # A world's sectors repeat their textures.
        distinct = {(texels[2:], bytes(blocks)): texels for texels, blocks in textures}
        self._texels = list(distinct.values())
        self._images = [texels.decode(blocks) for (_, blocks), texels in distinct.items()]
        self._sizes = np.array([image.size for image in self._images]).reshape(-1, 2)
        self._thumbnails = np.array([_shrunk(image, _THUMBNAIL) for image in self._images])
        self._answers: dict[tuple[int, bytes], Texels | None] = {}

    def larger_copy(self, pixels: Bytes) -> Texels | None:
        """The best match, if it is larger. One of the same size is the same picture with DXT's blemishes."""
        if (key := (len(pixels), pixels.tobytes())) not in self._answers:
            best = self._best(Image.fromarray(pixels))
            self._answers[key] = best if best and best.height > len(pixels) else None
        return self._answers[key]

    def _best(self, image: Image.Image) -> Texels | None:
        widths, heights = self._sizes.T
        shaped = np.flatnonzero((widths * image.height == heights * image.width) & (widths >= image.width))
        if not len(shaped):
            return None
        # Shrinking only blurs differences, so a thumbnail's score is about the least that the whole can have.
        bounds = _score(_shrunk(image, _THUMBNAIL), self._thumbnails[shaped])
        ours, best, best_score = _shrunk(image, image.size), None, _WORST_SCORE
        for place in np.argsort(bounds, kind="stable")[:_SHORTLIST]:
            if bounds[place] >= best_score:
                break
            theirs, texels = _shrunk(self._images[shaped[place]], image.size), self._texels[shaped[place]]
            score = float(_score(ours, theirs))
            if score < best_score and _structures_agree(ours, theirs, texels.width > 2 * image.width):
                best, best_score = texels, score
        return best
