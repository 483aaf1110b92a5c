"""The `starledger` process."""

import gc
import io
import os
import sys

INTERRUPTED = 130


def main() -> None:
    # gRPC's own log would bury our messages. This is read when it is imported.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    # Typer checks values with Pydantic, which would search every installed package for plug-ins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        gc.disable()  # Modules are no garbage, and going through them slows every command.
        from starledger.cli.main import parser, run  # It takes long enough to be interrupted.

        parser(*sys.argv[1:3])  # This imports the command's modules.
        gc.freeze()
        gc.enable()
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"Error: {error.strerror or error}.", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or exit would flush again.
        status = 1
    sys.exit(status)


if __name__ == "__main__":
    main()
