"""The full view of /covers: how few models stand for a front."""
