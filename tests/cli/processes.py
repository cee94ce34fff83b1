"""Real peers in processes of their own."""

import json
import os
import re
import subprocess
import threading

from tests.support import COMMAND, p2pcards

TIMEOUT = 120


def unique_name():
    """Tests share the loopback interface, so each finds its own table by its host's name."""
    return f"host-{os.urandom(4).hex()}"  # Tests seed `secrets`.


class Process:
    def __init__(self, command, env):
        self.output = ""
        self._read_up_to = 0
        self._ended = False
        self._news = threading.Condition()
        self.popen = subprocess.Popen(
            list(map(str, command)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=env,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.popen.stdout:
            with self._news:
                self.output += line
                self._news.notify_all()
        with self._news:
            self._ended = True
            self._news.notify_all()

    def expect(self, *texts):
        """Wait for the next line that has any of these texts, and return it."""
        wanted = re.compile(f"(?m)^.*(?:{'|'.join(map(re.escape, texts))}).*$")
        with self._news:
            self._news.wait_for(
                lambda: self._ended or wanted.search(self.output, self._read_up_to), TIMEOUT
            )
            found = wanted.search(self.output, self._read_up_to)
        assert found, f"never said {texts}:\n{self.output}"
        self._read_up_to = found.end()
        return found[0]

    def until(self, condition):
        """Wait until all that it has said meets a condition."""
        with self._news:
            self._news.wait_for(lambda: self._ended or condition(self.output), TIMEOUT)
            assert condition(self.output), self.output

    def type(self, line):
        self.popen.stdin.write(line + "\n")
        self.popen.stdin.flush()

    def wait(self):
        code = self.popen.wait(TIMEOUT)
        self._reader.join(TIMEOUT)
        assert "Traceback" not in self.output, self.output
        return code

    def kill(self):
        self.popen.kill()
        self.popen.wait()


class Processes:
    """Each named peer gets a home, and a folder for its transcripts. All are killed at the end."""

    def __init__(self, folder, command=COMMAND):
        self.folder, self.command, self.started = folder, command, []
        self._terminals = []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in self.started:
            process.kill()
        for descriptor in self._terminals:
            os.close(descriptor)

    def run(self, *command, env=None):
        merged = os.environ | (env or {})
        self.started.append(Process(command, {k: v for k, v in merged.items() if v is not None}))
        return self.started[-1]

    def start(self, name, *arguments, env=None, prefix=()):
        own = ["--name", name, "--home", self.home(name), "--out", self._place("out", name)]
        return self.run(*prefix, *self.command, *arguments, *own, env=env)

    def start_at_terminal(self, name, *arguments, env=None, prefix=()):
        """Start a peer whose input is a terminal, so that it asks what it would ask a person."""
        ours, theirs = os.openpty()
        self._terminals += ours, theirs
        redirect = "sh", "-c", 'exec "$@" <"$0"', os.ttyname(theirs)
        process = self.start(name, *arguments, env=env, prefix=(*prefix, *redirect))
        process.type = lambda line: os.write(ours, f"{line}\n".encode())
        return process

    def home(self, name):
        return self._place("homes", name)

    def _place(self, kind, name):
        return self.folder / kind / name.replace(":", "_")  # Windows allows no colon.

    def audit(self, timeout=TIMEOUT):
        done = p2pcards(
            "audit", "--json", *sorted(self.folder.glob("out/*/*.p2pcards")), timeout=timeout
        )
        return list(map(json.loads, done.stdout.splitlines()))

    def assert_all_fair(self, seats, matches=1):
        found = self.audit()
        assert [each["verdict"] for each in found] == ["fair"] * seats * matches, found
        assert len({each["head"] for each in found}) == matches
        return found
