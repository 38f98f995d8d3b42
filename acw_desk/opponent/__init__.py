"""Computer players, and games played out between them."""
