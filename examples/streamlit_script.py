"""A playground between your own widgets: streamlit run examples/streamlit_script.py"""

import pandas as pd
import streamlit as st

import playground
import playground.streamlit

POINTS = [(0.3, 0.6), (-0.7, 0.1), (0.2, -0.6), (2, 0.4), (-0.3, 2), (-2.1, -0.5), (0.6, -2.2)]
LABELS = ["inner"] * 3 + ["outer"] * 4
KERNELS = {
    "Degree 2": playground.Polynomial(degree=2, coef0=1),
    "RBF": playground.RBF(gamma=0.5),
    "Linear": playground.Linear(),
}

st.title("Which points hold the boundary?")
left, right = st.columns(2)
kernel = left.radio("Kernel of the script", list(KERNELS), horizontal=True)
C = right.select_slider("Price of slack", [0.1, 1, 10, 100], value=10)

solution = playground.streamlit.show(POINTS, LABELS, KERNELS[kernel], C, key="rings", views=[])

if solution is None:
    st.info("Add points of both classes.")
    st.stop()

table = pd.DataFrame(solution.points, columns=["x₁", "x₂"]).assign(
    λ=solution.multipliers, ξ=solution.slacks, category=list(map(str, solution.categories))
)
support = table[solution.multipliers > 0]
st.subheader(f"{len(support)} of the {len(table)} points are support vectors")
st.dataframe(support, hide_index=True)
st.plotly_chart(playground.plot(solution, "lift"))
