"""The Share menu: the scene as a link, a QR code or a file, and its results for other tools."""

import ipaddress
from urllib.parse import urlsplit

import segno
import streamlit as st

from playground.errors import InputError
from playground.scene import files
from playground.session import Session
from playground.share.datasets import csv_of
from playground.share.sklearn_code import sklearn_code
from playground.ui import component


def menu(session: Session) -> None:
    scene, outcome = session.scene, session.outcome
    code = sklearn_code(outcome)
    with st.container(horizontal=True, gap="xsmall"):
        for label, name, mime, data in (
            ("Scene file", "svm-scene.json", "application/json", files.to_json(scene)),
            ("Points as CSV", "svm-points.csv", "text/csv", csv_of(outcome, scene.view)),
            ("scikit-learn code", "svm_fit.py", "text/x-python", code),
        ):
            st.download_button(label, data or "", name, mime, on_click="ignore", disabled=not data)
        component.mount("export", "export", width="content")
    if outcome.solution and not code:
        st.caption("scikit-learn's SVC has no squared loss and no typed formula.")
    try:
        _link(f"{(st.context.url or '').rstrip('/')}/?scene={files.to_link(scene)}")
    except InputError as error:
        st.info(str(error))


def _link(url: str) -> None:
    st.code(url, language=None)
    if is_local(url):
        st.caption(
            "This address is localhost, so a phone cannot reach it. For a class, start the app "
            "with `--server.address 0.0.0.0` and open it by this computer's network address."
        )
    try:
        code = segno.make(url, error="L")
    except segno.DataOverflowError:
        st.caption("This link is too long for a QR code. Share the link or the scene file.")
    else:
        picture = code.png_data_uri(scale=4, border=4)
        st.html(f'<img class="svm-qr" src="{picture}" alt="QR code of the link to this scene">')


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or "localhost"
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
