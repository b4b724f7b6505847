"""Making a picture fit to be sent: upright, small, and with nothing but its pixels."""

import re
import struct
from contextlib import suppress
from io import BytesIO
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from kith.core.errors import KithError, TooLarge

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".avif")
LONGEST_SIDE = 1568  # services scale down what is past these two themselves
MOST_SENT = 1_150_000
MOST_PIXELS = 50_000_000
MOST_IN_A_JPEG = 110_000_000  # which is decoded at a fraction of its size

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF")
_SIGNATURE = re.compile(
    rb"""
    \x89PNG | \xff\xd8\xff | RIFF....WEBP | GIF8[79]a | ....ftypavi[fs]
    | (?P<HEIC> ....ftyp(?:he[iv][cxms]|m[is]f1) ) | (?P<TIFF> II\*\0 | MM\0\* )
    | (?P<BMP> BM....\0\0\0\0 )
    """,
    re.VERBOSE | re.DOTALL,
)


class Prepared(NamedTuple):
    jpeg: bytes
    width: int
    height: int


def is_picture(data: bytes) -> bool:
    """By its content, since a download often has the wrong extension."""
    return bool(_SIGNATURE.match(data)) and b"\0" in data


def prepare(data: bytes, shown: str, pixels: int = MOST_SENT) -> Prepared:
    """A JPEG, which every server takes, of at most so many pixels. An animation's first frame."""
    from PIL import Image, ImageOps

    if (signature := _SIGNATURE.match(data)) and signature.lastgroup:
        raise KithError(
            f"{shown} is a {signature.lastgroup} picture, which Kith cannot open. "
            "Export it as JPEG or PNG."
        )
    Image.MAX_IMAGE_PIXELS = MOST_IN_A_JPEG
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            is_jpeg = image.format in ("JPEG", "MPO")
            if image.width * image.height > (MOST_IN_A_JPEG if is_jpeg else MOST_PIXELS):
                raise Image.DecompressionBombError
            size = _fitting(*image.size, min(pixels, MOST_SENT))
            image.draft(None, size)
            small = _in_eight_bits(image).resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise TooLarge(f"{shown} has too many pixels to open. Scale it down.") from None
    except (OSError, ValueError, SyntaxError, RuntimeError):
        raise KithError(f"{shown} is a damaged picture. Save or download it again.") from None

    with suppress(SyntaxError, ValueError, TypeError, struct.error):  # the pixels are still good
        ImageOps.exif_transpose(small, in_place=True)
    _on_a_new_canvas(small).save(jpeg := BytesIO(), "JPEG", quality=85, subsampling=0)
    return Prepared(jpeg.getvalue(), *small.size)


def _fitting(width: int, height: int, pixels: int) -> tuple[int, int]:
    scale = min(1, LONGEST_SIDE / max(width, height), sqrt(pixels / (width * height)))
    return max(1, round(width * scale)), max(1, round(height * scale))


def _in_eight_bits(image: "Image") -> "Image":
    if image.mode.startswith("I"):  # converting alone would turn all but the darkest greys white
        image = image.point(lambda value: value / 257).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _on_a_new_canvas(image: "Image") -> "Image":
    """No metadata comes along. What is transparent turns white, or black behind a pale drawing."""
    from PIL import Image

    mask = image.getchannel("A") if image.mode == "RGBA" else None
    shades = image.convert("L").histogram(mask)
    is_pale = any(shades) and not any(shades[:160])
    canvas = Image.new("RGB", image.size, "black" if is_pale else "white")
    canvas.paste(image, mask=mask)
    return canvas
