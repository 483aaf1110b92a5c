"""All that waits, once for threads and once for asyncio. It knows nothing of games."""
