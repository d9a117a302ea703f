"""The server, and the page under static/."""
