"""What is shown: the live view, the scenes and the theme."""
