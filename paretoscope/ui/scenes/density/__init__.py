"""The full view of /density: where the models of a fine cover sit."""
