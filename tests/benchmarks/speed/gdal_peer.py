"""GDAL's viewshed, for the system's Python: `gdal_peer.py HEIGHTS.npy CELLS_PER_INCH EYE_HEIGHT`.

For each line `x y` on standard input, it saves what is seen as seen.npy beside the heights and prints the milliseconds.
"""

import sys
import time
from pathlib import Path

import numpy as np
from osgeo import gdal


def main(heights_file: Path, cells_per_inch: float, eye_height: float) -> None:
    gdal.UseExceptions()
    heights = np.load(heights_file)
    rows, columns = heights.shape
    raster = gdal.GetDriverByName("MEM").Create("", columns, rows, 1, gdal.GDT_Float32)
    raster.SetGeoTransform((0, 1 / cells_per_inch, 0, rows / cells_per_inch, 0, -1 / cells_per_inch))
    band = raster.GetRasterBand(1)
    band.WriteArray(heights)
    for line in sys.stdin:
        x, y = map(float, line.split())
        began = time.perf_counter()
        seen = gdal.ViewshedGenerate(
            band, "MEM", "", [], x, y, eye_height, eye_height, 1, 0, 0, -1, 0, gdal.GVM_Edge, 0
        )
        taken = time.perf_counter() - began
        np.save(heights_file.with_name("seen.npy"), seen.ReadAsArray())
        print(taken * 1000, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(float, sys.argv[2:]))
