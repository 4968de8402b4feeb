"""The full view of /tradeoffs: dominance, the front, and proper trade-offs."""
