"""Ships' designs and sheets, and who commands them."""
