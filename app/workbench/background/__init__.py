"""All that takes long. It runs beside the server, so that no edit waits for it."""
