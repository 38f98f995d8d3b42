"""How each kind of feature is drawn: as marks, which the plate caches, orders and paints."""
