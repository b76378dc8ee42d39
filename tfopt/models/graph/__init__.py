"""What both routes share: nodes, their edges, functions, and the emitter that makes ops of them."""
