import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def upload(picture=None, kind="PNG", **options):
    saved = io.BytesIO()
    (picture or Image.new("RGB", (8, 8), "red")).save(saved, kind, **options)
    return SimpleUploadedFile(f"photo.{kind.lower()}", saved.getvalue())
