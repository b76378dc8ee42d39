"""Facts about the IR that passes share: symbols and calls, resource aliases, side effects."""
