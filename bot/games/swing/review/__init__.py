"""How SWING! is reviewed."""
