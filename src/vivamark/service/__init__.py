"""The web service and its practice page."""
