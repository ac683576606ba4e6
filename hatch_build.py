"""Puts the templates, static files and compiled translations inside the wheel's `tablekeep` package."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ResourcesHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # The package is not importable while it is being built.
        runpy.run_path(str(root / "tablekeep" / "translations.py"))["compile_translations"](root / "locale")
        if version != "editable":
            for folder in ("templates", "static", "locale"):
                build_data["force_include"][str(root / folder)] = f"tablekeep/{folder}"
