"""Sheets, equipment, money, approval, history and the PDF."""
