version: v2
modules:
  - path: proto
    excludes: [proto/gen]
lint:
  use: [STANDARD, COMMENTS]
breaking:
  use: [FILE]
  # 0.1.0 had no Go package. The Go example's imports hold it to its name.
  except: [FILE_SAME_GO_PACKAGE]
