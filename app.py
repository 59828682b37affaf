"""SVM playground. Start it with: streamlit run app.py"""

import streamlit as st

from playground.hosts.server.page import apologize, page
from playground.hosts.server.routes import middleware, routes
from playground.hosts.server.startup import lifespan

app = st.App(
    page, routes=routes(), middleware=middleware(), lifespan=lifespan, on_script_error=apologize
)
