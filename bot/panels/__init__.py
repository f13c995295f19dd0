"""Messages as values, and the tools to draw them. Knows no game and no Discord."""
