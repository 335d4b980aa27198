"""All that runs inside a sandbox. It imports nothing else of ours, and is copied there as the package `stage`."""
