"""SWING!, a flirtatious deck duel for adults."""
