"""Short addresses and QR codes, with which a class opens the teacher's scene on their phones."""
