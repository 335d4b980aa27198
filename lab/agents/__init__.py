"""One adapter a file: how to install, start and prompt an agent, and how to read its requests."""
