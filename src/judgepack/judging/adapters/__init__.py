"""Wrappers that make a checker or interactor speak another judge's protocol."""
