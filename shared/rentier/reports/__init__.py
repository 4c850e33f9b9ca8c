"""What is worked out from logs for people to read, and the sign-up sheets that they write. Private."""
