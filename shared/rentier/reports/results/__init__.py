"""Standings, tables and links as files for a spreadsheet. Private."""
