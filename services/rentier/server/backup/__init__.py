"""Takes a backup of a log and its keys, and restores one. docs/backup.md describes both, and the file."""
