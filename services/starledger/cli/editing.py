"""Writing a plan in one's own editor. What is written is kept until a plan is filed."""

import os
import shlex
import subprocess
from hashlib import sha256

from starledger.cli import files
from starledger.cli.render.terminal import notice
from starledger.cli.session import Session
from starledger.common.refusal import bad_value

MOST_BYTES = 2**17
_FALLBACK = "notepad" if os.name == "nt" else "vi"


class Scratch:
    def __init__(self, session: Session, game_id: str, seat: str) -> None:
        whose = sha256(f"{session.profile.path.stem}/{game_id}/{seat}".encode()).hexdigest()
        self._path = files.data_folder() / "drafts" / f"{whose[:16]}.plan"

    def edited(self, text: str, reminder: str) -> str:
        """The `reminder` goes last, as comments, so that it moves no line's number."""
        path, comments = self._path, [f"# {line}".rstrip() for line in reminder.splitlines()]
        if path.exists():
            notice("This is what you wrote before and did not file. Empty it to start afresh.")
        else:
            files.make_folder(path.parent)
            files.write(path, ["\n".join([text, "", *comments, ""]).encode()], secret=True)
        self._open()
        is_there = path.exists() and path.stat().st_size
        written = files.read_draft(path, MOST_BYTES) if is_there else ""
        if not any(line.partition("#")[0].strip() for line in written.splitlines()):
            self.discard()
            raise bad_value("plan", "Nothing was filed. For a plan with no steps, use --clear.")
        return written

    def _open(self) -> None:
        editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or _FALLBACK
        try:
            status = subprocess.call([*shlex.split(editor, posix=os.name != "nt"), self._path])
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise bad_value("edit", f'Cannot run "{editor}": {cause}. Set $EDITOR.') from None
        if status:
            raise bad_value("edit", f'"{editor}" ended with status {status}. Nothing was filed.')

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)
