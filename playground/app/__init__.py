"""The page: sessions, their protocol and their frames. Only this package imports Streamlit."""
