"""Frozen tests: how they are stored, and how every command holds to them."""
