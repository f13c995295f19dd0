"""Crazy Eights: the worked example of docs/contributing.md. Only tests register it."""
