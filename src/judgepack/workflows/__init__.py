"""The layers put together. Each workflow returns results and diagnostics, and prints nothing."""
