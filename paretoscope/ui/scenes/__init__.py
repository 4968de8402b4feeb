"""Each page's full view, as a function that builds its scene. Nothing here uses Streamlit."""
