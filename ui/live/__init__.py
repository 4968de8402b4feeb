"""The live view: the one way in which a page shows a scene."""
