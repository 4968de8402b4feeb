"""What an exercise is. Each page keeps its own exercises beside its scene."""
