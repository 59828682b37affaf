"""The page's Python, run without a browser."""

from streamlit.testing.v1 import AppTest

from playground.scene.files import to_link


def script():
    from playground.ui.page import page

    page()


def opened(scene):
    app = AppTest.from_function(script, default_timeout=60)
    app.query_params["scene"] = to_link(scene)
    return app.run()
