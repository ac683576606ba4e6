"""The only code that writes characters, items and ledgers."""
