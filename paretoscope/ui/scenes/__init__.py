"""One package a page, each with a function that builds its scene. Nothing here uses Streamlit."""
