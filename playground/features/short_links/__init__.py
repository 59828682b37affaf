"""Short links and QR codes, for a room full of phones."""
