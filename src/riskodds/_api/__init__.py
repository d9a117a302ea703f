"""A JSON request to a JSON response, with no HTTP object in sight."""
