"""Facts about the IR that passes share: calls, resource aliases and side effects."""
