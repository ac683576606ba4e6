"""Compiles the `.po` files, so that nobody needs gettext to run the site."""

import os
from pathlib import Path


def compile_translations(locale_folder: Path) -> None:
    for source in locale_folder.glob("*/LC_MESSAGES/*.po"):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime < source.stat().st_mtime:
            import polib

            # Another process may be reading the catalogue, so it is swapped in whole.
            unfinished = compiled.with_suffix(f".{os.getpid()}.mo")
            polib.pofile(str(source)).save_as_mofile(str(unfinished))
            unfinished.replace(compiled)
