"""The two small languages, `input` and `constraints`, become one typed model."""
