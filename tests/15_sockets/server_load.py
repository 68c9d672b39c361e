"""Starts the server of bombs on 127.0.0.1, and tries it with many clients and with bad ones.

It judges behaviour and memory. The lateness that it prints depends on the machine, and is not
judged. It reads /proc, so it needs Linux.
"""

import argparse
import os
import resource
import selectors
import socket
import struct
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

PATIENCE = 20  # Seconds, for anything that should happen at once.
MANY_DESCRIPTORS = 2048
FEW_DESCRIPTORS = 32


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {complaint}")


def wait_until(condition: Callable[[], bool], complaint: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        require(time.monotonic() < deadline, complaint)
        time.sleep(0.01)


@dataclass
class Server:
    process: int
    port: int

    def connect(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)

    def descriptors(self) -> int:
        return len(os.listdir(f"/proc/{self.process}/fd"))

    def kilobytes(self) -> int:
        pages = int(Path(f"/proc/{self.process}/statm").read_text().split()[1])
        return pages * resource.getpagesize() // 1024

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def serving(program: Path) -> Iterator[Server]:
    """A new server. Afterwards it has to be alive, and to have closed every connection."""
    with subprocess.Popen([program, "serve"], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            port = int(process.stdout.readline().removeprefix("listening on 127.0.0.1:"))
            server = Server(process.pid, port)
            at_rest = server.descriptors()
            yield server
            require(process.poll() is None, "the server has ended")
            wait_until(lambda: server.descriptors() == at_rest, "connections were left open")
        finally:
            process.kill()


def reset_on_close(client: socket.socket) -> None:
    client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def hear_bombs(clients: list[socket.socket], meanwhile: Callable[[], None]) -> str:
    """Each client lights a bomb of three ticks. Tells how long after its second a line came."""
    heard = dict.fromkeys(clients, b"")
    asked = {}
    lateness = []
    deadline = time.monotonic() + PATIENCE
    with selectors.DefaultSelector() as selector:
        for client in clients:
            selector.register(client, selectors.EVENT_READ)
            asked[client] = time.monotonic()
            client.sendall(b"3 click\n")
            client.shutdown(socket.SHUT_WR)
        while selector.get_map():
            require(time.monotonic() < deadline, "a bomb never finished")
            meanwhile()
            for key, _ in selector.select(timeout=0.01):
                assert isinstance(key.fileobj, socket.socket)
                client = key.fileobj
                if text := client.recv(4096):
                    lateness.append(time.monotonic() - asked[client] - heard[client].count(b"\n"))
                    heard[client] += text
                else:
                    selector.unregister(client)
    require(set(heard.values()) == {b"click\nclick\nclick\nBOOM!\n"}, "a client heard wrong lines")
    lateness.sort()
    median, worst = lateness[len(lateness) // 2], lateness[-1]
    return (
        f"lines were late by {median * 1000:.0f} ms in the median, {worst * 1000:.0f} ms at worst"
    )


def accepted_clients(server: Server, stack: ExitStack, count: int) -> list[socket.socket]:
    expected = server.descriptors() + count
    clients = [stack.enter_context(server.connect()) for _ in range(count)]
    wait_until(lambda: server.descriptors() == expected, "clients were not accepted")
    return clients


def thousand_clients(server: Server) -> str:
    with ExitStack() as stack:
        report = hear_bombs(accepted_clients(server, stack, 1000), meanwhile=lambda: None)
    return report


def bad_neighbours(server: Server) -> str:
    """Ten good clients, beside others that idle, flood, never read, never end a line, or reset."""
    with ExitStack() as stack:
        _, deaf, noisy, endless, *good = accepted_clients(server, stack, 14)
        floods = {deaf: b"?\n" * 8192, noisy: b"?\n" * 8192, endless: b"x" * 16384}
        for client in floods:
            client.setblocking(False)

        def misbehave() -> None:
            for client, text in floods.items():
                with suppress(BlockingIOError):
                    client.send(text)
            with suppress(BlockingIOError):
                noisy.recv(1 << 20)
            with server.connect() as quitter:
                reset_on_close(quitter)
                quitter.sendall(b"9 tick\n")

        before = server.kilobytes()
        report = hear_bombs(good, misbehave)
        require(server.kilobytes() < before + 4096, "the bad clients fill the memory")
        for client in floods:
            reset_on_close(client)
    return report


def visit(server: Server, connections: int) -> None:
    """They come fifty at a time. Each lights a bomb, defuses it, and resets its connection."""
    for _ in range(connections // 50):
        with ExitStack() as stack:
            clients = [stack.enter_context(server.connect()) for _ in range(50)]
            for client in clients:
                reset_on_close(client)  # Which also leaves no port in TIME_WAIT.
                client.sendall(b"9 click\ndefuse\n")
            for client in clients:
                with client.makefile("rb") as replies:
                    require(b"defused 1\n" in replies, "a bomb was not defused")


def endless_visitors(server: Server) -> str:
    visit(server, 5_000)
    before = server.kilobytes()
    visit(server, 95_000)
    after = server.kilobytes()
    report = f"{before} kB after 5,000 connections, {after} kB after 100,000"
    require(after < before + 512, f"the memory grows: {report}")
    return report


def out_of_descriptors(server: Server) -> str:
    resource.prlimit(server.process, resource.RLIMIT_NOFILE, (FEW_DESCRIPTORS, FEW_DESCRIPTORS))
    with ExitStack() as stack:
        clients = [stack.enter_context(server.connect()) for _ in range(FEW_DESCRIPTORS + 10)]
        wait_until(lambda: server.descriptors() == FEW_DESCRIPTORS, "clients were not accepted")
        before = server.cpu_seconds()
        hear_bombs(clients[:1], meanwhile=lambda: None)
        spent = server.cpu_seconds() - before
        require(spent < 0.1, f"the server spins: {spent:.2f} s of CPU")
        for client in clients[:-1]:
            client.close()
        clients[-1].sendall(b"defuse\n")
        require(clients[-1].recv(100) == b"defused 0\n", "a client that waited was never served")
    return f"{spent:.2f} s of CPU in 3 s, and those who waited were served afterwards"


TRIALS = [thousand_clients, bad_neighbours, out_of_descriptors, endless_visitors]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the executable of the step with the server")
    parser.add_argument(
        "part", nargs="?", default="", help="part of a trial's name, to run only it"
    )
    options = parser.parse_args()
    trials = [trial for trial in TRIALS if options.part in trial.__name__]
    require(bool(trials), f"no trial has {options.part} in its name")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (MANY_DESCRIPTORS, most))
    for trial in trials:
        with serving(options.program.resolve()) as server:
            print(f"{trial.__name__}: {trial(server)}", flush=True)


if __name__ == "__main__":
    main()
