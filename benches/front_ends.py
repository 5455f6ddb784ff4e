"""Runs some work through one front end, in a process of its own, and says what that cost."""

from __future__ import annotations

import base64
import json
import os
import re
import socket
import subprocess
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

UPLOAD_BYTES = 1 << 19


@dataclass(frozen=True)
class Cost:
    seconds: float
    """The processor's, so that other work on the machine hardly counts."""
    megabytes: float


class Page:
    """Asks the desk of `cazique serve`, as the page does over its WebSocket."""

    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.stream = self.socket.makefile("rb")
        host, key = f"127.0.0.1:{port}", base64.b64encode(os.urandom(16)).decode()
        self.socket.sendall(
            f"GET /desk HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\nUpgrade: websocket\r\n"
            f"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}\r\n\r\n".encode()
        )
        while self.stream.readline().strip():
            pass

    def ask(self, ask: str, **fields: object) -> Any:
        text = json.dumps({"id": 1, "ask": ask, **fields}).encode()
        # One frame of text, with a length of eight bytes and a mask of zeros.
        self.socket.sendall(b"\x81\xff" + len(text).to_bytes(8, "big") + bytes(4) + text)
        while True:
            size = self.stream.read(2)[1]
            if size >= 126:
                size = int.from_bytes(self.stream.read(2 if size == 126 else 8), "big")
            answer = json.loads(self.stream.read(size))
            if "error" in answer:
                raise SystemExit(f"the page's {ask} failed: {answer['error']}")
            if "result" in answer:
                return answer["result"]

    def upload(self, file: str) -> None:
        content = Path(file).read_bytes()
        for start in range(0, len(content), UPLOAD_BYTES):
            piece = base64.b64encode(content[start : start + UPLOAD_BYTES]).decode()
            self.ask("upload", piece=piece, is_first=start == 0)


@dataclass(frozen=True)
class User:
    """Somebody with a home folder of their own, who runs programs."""

    engine: str
    home: Path
    cache: Path

    def start(self, command: Sequence[str], **streams: Any) -> subprocess.Popen[bytes]:
        own = {"HOME": self.home, "XDG_DATA_HOME": self.home, "CAZIQUE_CACHE": self.cache}
        environment = {**os.environ, **{name: str(path) for name, path in own.items()}}
        return subprocess.Popen(command, env=environment, cwd=self.home, **streams)

    def run(self, command: Sequence[str], script: Iterable[str] = ()) -> Cost:
        """What it prints is left in the file `said`."""
        with (self.home / "script").open("w+") as lines, (self.home / "said").open("w+") as said:
            lines.writelines(line + "\n" for line in script)
            lines.seek(0)
            process = self.start(command, stdin=lines, stdout=said, stderr=said)
            cost = wait_for(process)
            said.seek(0)
            errors = filter(re.compile("error:|info string error").match, said)
            if (error := next(errors, "")) or process.returncode:
                said.seek(0)
                raise SystemExit(f"{' '.join(command[:3])} failed: {error or said.read(2000)}")
        return cost

    def browse(self, work: Callable[[Page], object]) -> Cost:
        """The cost is the server's. What a browser then draws is left out."""
        command = [self.engine, "serve", "--no-open", "--port", "0", "--threads", "1"]
        server = self.start(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert server.stdout
        try:
            work(Page(int(re.findall(rb":(\d+)/", server.stdout.readline())[0])))
        finally:
            server.kill()
        return wait_for(server)


def wait_for(process: subprocess.Popen[bytes]) -> Cost:
    _, process.returncode, usage = os.wait4(process.pid, 0)
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
