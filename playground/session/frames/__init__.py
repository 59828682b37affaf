"""From a session to the frames that the browser shows, with the slow work behind them."""
