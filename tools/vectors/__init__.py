"""Writing docs/vectors. Each verdict is stated beside its forgery, and no verifier is run."""
