"""Re-encodes an upload, so that what we store is a plain, small JPEG with no metadata."""

import io
from typing import IO

from PIL import Image, ImageOps

from rules import limits
from rules.messages import BadValue, Message, excerpt

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP", "TIFF")
_QUALITY = 85
# We check the pixels against our own limit before any are decoded.
Image.MAX_IMAGE_PIXELS = None


def reencode(upload: IO[bytes], file_name: str, longest_side: int = limits.STORED_PICTURE_SIDE) -> bytes:
    name = excerpt(file_name)
    if upload.seek(0, io.SEEK_END) > limits.PICTURE_BYTES:
        raise BadValue(too_large(name))
    upload.seek(0)
    try:
        picture = _upright(Image.open(upload, formats=_FORMATS), name, longest_side)
    except BadValue:
        raise
    except Exception:  # Pillow's decoders fail on a damaged file in many different ways.
        message = Message("“%(name)s” is not a picture that can be read. Use a JPEG, PNG or WebP file.", name=name)
        raise BadValue(message) from None
    while True:
        stored = io.BytesIO()
        picture.save(stored, "JPEG", quality=_QUALITY, optimize=True)
        if stored.tell() <= limits.STORED_PICTURE_BYTES:
            return stored.getvalue()
        picture = ImageOps.scale(picture, 0.8)


def too_large(name: str) -> Message:
    return Message("“%(name)s” is larger than %(limit)s MB.", name=name, limit=limits.PICTURE_BYTES // limits.MB)


def _upright(picture: Image.Image, name: str, longest_side: int) -> Image.Image:
    if picture.width * picture.height > limits.PICTURE_PIXELS:
        limit = limits.PICTURE_PIXELS // 1_000_000
        raise BadValue(Message("“%(name)s” has more than %(limit)s megapixels.", name=name, limit=limit))
    if picture.mode.startswith("I"):
        picture = picture.convert("I").point(lambda level: level / 256).convert("L")
    elif picture.mode in ("P", "1"):
        # Palette pictures would be shrunk without smoothing.
        picture = picture.convert("RGBA")
    picture.thumbnail((longest_side, longest_side))
    picture = ImageOps.exif_transpose(picture).convert("RGBA")
    # A new picture has none of the old one's metadata, and puts white behind what was transparent.
    flat = Image.new("RGB", picture.size, "white")
    flat.paste(picture, mask=picture)
    return flat
