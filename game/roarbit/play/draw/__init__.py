"""The drawing toolkit. Everything is placed on a 1280 x 720 stage and drawn at the window's size."""
