#!/usr/bin/env python3
"""The `tablekeep` command, for a checkout."""

from tablekeep.cli import main

if __name__ == "__main__":
    main()
