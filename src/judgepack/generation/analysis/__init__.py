"""Stage 2: in which order a spec's names are drawn, and what each must obey. Nothing here is random."""
