# Run by tools/generate.py. Every plugin is local, so it works offline.
version: v2
plugins:
  - protoc_builtin: python
    protoc_path: [python, -m, grpc_tools.protoc]
    out: .
  - local: protoc-gen-mypy
    opt: quiet
    out: .
