"""One module a scene: its settings, figures and read-outs. No Streamlit here."""
