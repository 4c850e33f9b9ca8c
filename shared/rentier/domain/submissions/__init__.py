"""The code that an entrant sends to a ladder. Nothing here runs or imports it. See docs/submitting.md. Private."""
