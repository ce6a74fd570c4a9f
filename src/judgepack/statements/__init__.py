"""Statements, editorials, the contest booklet and review reports, as HTML and PDF."""
