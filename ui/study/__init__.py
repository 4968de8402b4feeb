"""For the student alone: exercises, the glossary and the sources. Only `practice` uses Streamlit."""
