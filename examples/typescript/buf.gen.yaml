version: v2
inputs:
  - directory: ../..
plugins:
  - local: protoc-gen-es
    opt: [target=ts, import_extension=js]
    out: gen
