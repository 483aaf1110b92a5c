version: v2
inputs:
  - directory: ..
plugins:
  - local: node_modules/.bin/protoc-gen-es
    opt: target=ts
    out: src/gen
