"""`playground.plot`: the page's figures for a solution or a report on its own, drawn by Plotly."""
