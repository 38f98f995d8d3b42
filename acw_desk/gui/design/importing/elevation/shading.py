"""A shaded picture of a file's ground."""

import numpy as np
from PySide6.QtGui import QImage

from acw_desk.exchange.imports.elevation.placing import Placing
from acw_desk.exchange.imports.elevation.raster import Raster
from acw_desk.exchange.imports.elevation.sampling import sampled
from acw_desk.exchange.imports.job import Progress

_TINTS = np.array([(143, 173, 134), (199, 208, 160), (236, 223, 178), (214, 178, 128), (176, 130, 96)])
_PIXELS = 640


def shaded(raster: Raster, view: Placing, progress: Progress) -> QImage:
    """The ground tinted by height and lit from the north-west. It is clear where there is no data."""
    values = sampled(raster, view, progress, _PIXELS).values[::-1]
    known, pixels = np.isfinite(values), np.zeros((*values.shape, 4), np.uint8)
    if known.any():
        low, high = np.percentile(values[known], (0.5, 99.9))
        share = (np.nan_to_num(values) - low) / max(high - low, 1e-6)
        facing = np.nan_to_num(np.sum(np.gradient(values), axis=0))
        # Slopes are judged against each other, so that a plain shows as much as a range of mountains.
        light = 0.92 + 0.3 * np.tanh(facing / max(3 * np.abs(facing[known]).mean(), 1e-6))
        for channel, tints in enumerate(_TINTS.T):
            pixels[..., channel] = (np.interp(share, np.linspace(0, 1, len(tints)), tints) * light).clip(0, 255)
        pixels[..., 3] = known * 255
    return QImage(pixels.data, values.shape[1], values.shape[0], QImage.Format.Format_RGBA8888).copy()
