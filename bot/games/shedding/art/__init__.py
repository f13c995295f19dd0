"""The pictures and emoji of the shedding games."""
