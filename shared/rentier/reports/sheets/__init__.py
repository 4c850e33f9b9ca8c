"""Reads sign-up sheets, in CSV, TSV or xlsx. No message shows an e-mail address. Private."""
