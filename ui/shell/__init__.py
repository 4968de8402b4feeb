"""What every page shares in Streamlit: its heading, the visitor's session, links and tours."""
