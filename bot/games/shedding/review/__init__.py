"""How SWAP! and Switched Up! are reviewed."""
