"""Written plans, and the moderator who carries them out. See docs/plans.md."""
