"""The games that this site knows, by key."""

from rules.dacza import Dacza
from rules.savage import Savage
from rules.system import System

SYSTEMS: dict[str, System] = {system.key: system for system in (Dacza(), Savage())}
