"""The standalone app, which `streamlit run app.py` starts."""
