"""From a spec to legal inputs: one at a time, as a planned suite, or made smaller."""
