"""The real `slapdeck run` process against a loopback fake of Discord."""
