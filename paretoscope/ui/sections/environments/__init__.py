"""The Streamlit sections of the page on environments."""
