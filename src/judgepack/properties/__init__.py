"""The named properties of `constraints`, one module each. `parts` says what a module holds; `table` lists them."""
