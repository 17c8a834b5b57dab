"""A link as a QR code."""

from itertools import groupby
from typing import NamedTuple

QR_MARGIN = 4


class Code(NamedTuple):
    size: int
    path: str


def qr_code(text: str) -> Code | None:
    """The text as a QR code, if it fits in one."""
    import segno  # The feature "qr", which is fetched when Share first opens.

    try:
        matrix = segno.make_qr(text, error="l", mask=0).matrix
    except segno.DataOverflowError:
        return None
    strokes = []
    for y, row in enumerate(matrix, QR_MARGIN):
        x = QR_MARGIN
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                strokes.append(f"M{x} {y}h{length}v1h-{length}z")
            x += length
    return Code(len(matrix) + 2 * QR_MARGIN, "".join(strokes))
