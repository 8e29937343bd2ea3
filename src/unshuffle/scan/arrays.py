"""Names for the arrays that the scanner passes around."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
"""Numbers, in the shape that the docstring beside it gives. A point is complex: x + iy."""

Pixels = NDArray[Any]
"""An upright picture: rows, columns, and red, green and blue from 0 to 255."""
