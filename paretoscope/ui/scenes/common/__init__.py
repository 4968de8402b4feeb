"""Settings and figures that several pages share."""
