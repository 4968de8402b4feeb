"""The Streamlit parts of the two pages about tours: `showing` one, and the `editor` of one's own."""
