"""Drawing with Pillow. Nothing is drawn until a picture's `draw` is called."""
