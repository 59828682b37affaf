"""SVM playground. Start it with: streamlit run app.py"""

import streamlit as st

from playground.hosts.server.page import apologize, page
from playground.hosts.server.routes import lifespan, routes

app = st.App(page, routes=routes(), lifespan=lifespan, on_script_error=apologize)
