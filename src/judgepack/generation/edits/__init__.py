"""Edits of parsed inputs that try to keep them legal, for any spec.

Every edit takes `Values` and gives new ones, leaving its arguments alone; `language.write.write_input` makes the bytes.
Repair is a best effort and knows nothing of Python checks, so the validator has the last word on each result.
"""
