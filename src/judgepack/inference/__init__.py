"""From a problem's tests back to `input` and `constraints`. It starts no process."""
