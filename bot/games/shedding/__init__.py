"""SWAP! and Switched Up!: match the colour, and be first to run out of cards."""
