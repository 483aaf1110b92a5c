"""The rules of each scenario. `starledger.scenarios` joins them to its catalogue and its bot."""
