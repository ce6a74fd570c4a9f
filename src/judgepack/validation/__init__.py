"""Is an input legal? A spec becomes a Python reader and a standalone C++ validator that agree."""
