"""The Streamlit parts of the two data pages."""
