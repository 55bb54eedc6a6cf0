"""Runs the player's ONNX upscaler over a picture of any size, in tiles."""

import itertools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coney.assets.types import Bytes
from coney.errors import ConeyError
from coney_tools.content.upscaling import MARGIN, resampled

_TILE = 192  # with its margins
_MULTIPLE = 8  # of a tile's sides, which models that fold texels together need
_SILENT = 4


class Model:
    """Takes one picture, as floats from 0 to 1, of three channels or one, with the channels first or last."""

    def __init__(self, data: bytes, name: str) -> None:
        try:
            import onnxruntime
        except ImportError:
            raise ConeyError("a model needs onnxruntime; install Coney with its `upscale` extra") from None
        self._name = name
        options = onnxruntime.SessionOptions()
        options.log_severity_level = _SILENT
        local = [provider for provider in onnxruntime.get_available_providers() if "Azure" not in provider]
        try:
            self._session = onnxruntime.InferenceSession(data, options, local)
        except Exception as error:  # its errors share no narrower base
            raise self._refusal(error) from None
        inputs = self._session.get_inputs()
        if len(inputs) != 1 or len(inputs[0].shape) != 4 or not {*inputs[0].shape[1::2]} & {1, 3}:
            raise self._refusal("it must take one picture, of shape 1x3xHxW")
        self._input = inputs[0]
        self._channels_last = self._input.shape[1] not in (1, 3)
        _, self._channels, *sides = (self._input.shape[axis] for axis in self._axes)
        self._fixed = [side if isinstance(side, int) and side > 0 else None for side in sides]
        probe = [side or 64 for side in self._fixed]
        if min(probe) <= 2 * MARGIN:
            raise self._refusal(f"its input must be over {2 * MARGIN} pixels a side")
        shape = self._run(np.zeros((*probe, 3), np.uint8)).shape
        self.scale = shape[0] // probe[0]
        if not self.scale or shape != (probe[0] * self.scale, probe[1] * self.scale, 3):
            raise self._refusal(f"it turns {probe[1]}x{probe[0]} into {shape[1]}x{shape[0]}, not a whole multiple")

    @property
    def _axes(self) -> tuple[int, ...]:
        """Where the model keeps its batch, channels, rows and columns."""
        return (0, 3, 1, 2) if self._channels_last else (0, 1, 2, 3)

    def _refusal(self, reason: object) -> ConeyError:
        return ConeyError(f"{self._name} cannot be used as an ONNX upscaler: {str(reason).splitlines()[0][:200]}")

    def _infer(self, planes: NDArray[Any]) -> NDArray[Any]:
        batch = planes[None].transpose(np.argsort(self._axes)).astype("f2" if "16" in self._input.type else "f4", "C")
        try:
            result: NDArray[Any] = self._session.run(None, {self._input.name: batch})[0].transpose(self._axes)[0]
        except Exception as error:
            raise self._refusal(error) from None
        return result

    def _run(self, colours: Bytes) -> Bytes:
        planes = colours.transpose(2, 0, 1) / np.float32(255)
        result = np.concatenate([self._infer(part) for part in np.split(planes, 3 // self._channels)])
        levels: Bytes = np.rint(np.nan_to_num(result).clip(0, 1) * np.float32(255)).astype(np.uint8)
        return levels.transpose(1, 2, 0)

    def __call__(self, padded: Bytes, scale: int) -> Bytes:
        own, (height, width, _) = self.scale, padded.shape
        tall, wide = (
            fixed or min(_TILE, -(-side // _MULTIPLE) * _MULTIPLE)
            for fixed, side in zip(self._fixed, (height, width), strict=True)
        )
        result = np.empty((height * own, width * own, 3), np.uint8)
        tops, lefts = (range(0, side - 2 * MARGIN, tile - 2 * MARGIN) for side, tile in ((height, tall), (width, wide)))
        for top, left in itertools.product(tops, lefts):
            part = padded[top : top + tall, left : left + wide]
            rows, columns, _ = part.shape
            tile = self._run(np.pad(part, ((0, tall - rows), (0, wide - columns), (0, 0)), "edge"))
            # A tile's leading margin is poorer than the same texels of the tile before it.
            down, across = (MARGIN if start else 0 for start in (top, left))
            result[(top + down) * own : (top + rows) * own, (left + across) * own : (left + columns) * own] = tile[
                down * own : rows * own, across * own : columns * own
            ]
        return resampled(result, ((width - 2 * MARGIN) * scale, (height - 2 * MARGIN) * scale), MARGIN * own)
