"""One file a pass, by family. `registry` is the table of all of them."""
