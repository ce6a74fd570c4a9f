"""One module per judge, each describing that judge's archive of a finished problem. `registry` is the way in."""
