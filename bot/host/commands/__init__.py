"""What the `slapdeck` command line does."""
