"""The playground inside somebody's own notebook or Streamlit script."""
