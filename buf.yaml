version: v2
modules:
  - path: proto
    excludes: [proto/gen]
lint:
  use: [STANDARD, COMMENTS]
breaking:
  use: [FILE]
