"""SG.1 to SG.47 and SG.7: what the referee does. The facts that it reports are scored like any."""
