"""What a server counts, for Prometheus. No label holds anything that a caller chose."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

CALLS = Counter("starledger_calls", "Calls that have ended.", ["method", "code"], registry=REGISTRY)
CALL_SECONDS = Histogram(
    "starledger_call_seconds",
    "How long calls took, streams aside.",
    ["method"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30),
    registry=REGISTRY,
)
STREAMS = Gauge("starledger_streams", "Streams that are open.", ["method"], registry=REGISTRY)
COMMITS = Counter("starledger_commits", "Commits that this server stored.", registry=REGISTRY)
DEADLINES = Counter("starledger_deadlines", "Deadlines that this server passed.", registry=REGISTRY)
DELIVERIES = Counter(
    "starledger_webhook_deliveries", "Attempts to post a notice.", ["outcome"], registry=REGISTRY
)
STORE_UP = Gauge("starledger_store_up", "Whether the database answers.", registry=REGISTRY)
