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
SPARE_DESCRIPTORS = 200  # Beyond one for each client.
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
    crowd: int  # How many clients the trial with many has.

    def connect(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)

    def descriptors(self) -> int:
        return len(os.listdir(f"/proc/{self.process}/fd"))

    def sockets(self) -> int:
        """A server may open other descriptors as it needs them, and keep those."""
        count = 0
        for link in os.scandir(f"/proc/{self.process}/fd"):
            with suppress(FileNotFoundError):
                count += os.readlink(link).startswith("socket:")
        return count

    def kilobytes(self) -> int:
        pages = int(Path(f"/proc/{self.process}/statm").read_text().split()[1])
        return pages * resource.getpagesize() // 1024

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def serving(program: Path, crowd: int) -> Iterator[Server]:
    """A new server. Afterwards it has to be alive, and to have closed every connection."""
    with subprocess.Popen([program, "serve"], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            port = int(process.stdout.readline().removeprefix("listening on 127.0.0.1:"))
            server = Server(process.pid, port, crowd)
            at_rest = server.sockets()
            yield server
            require(process.poll() is None, "the server has ended")
            wait_until(lambda: server.sockets() == at_rest, "connections were left open")
        finally:
            process.kill()


def reset_on_close(client: socket.socket) -> None:
    client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def hear_bombs(clients: list[socket.socket], meanwhile: Callable[[], None]) -> str:
    """The clients each light a bomb of three ticks, spread evenly over one second.

    Tells how long after its second a line came.
    """
    heard = dict.fromkeys(clients, b"")
    asked: dict[socket.socket, float] = {}
    lateness = []
    with selectors.DefaultSelector() as selector:
        for client in clients:
            selector.register(client, selectors.EVENT_READ)
        start = time.monotonic()
        while selector.get_map():
            passed = time.monotonic() - start
            require(passed < PATIENCE, "a bomb never finished")
            for client in clients[len(asked) : int(passed * len(clients)) + 1]:
                asked[client] = time.monotonic()
                client.sendall(b"3 click\n")
                client.shutdown(socket.SHUT_WR)
            meanwhile()
            for key, _ in selector.select(timeout=min(0.01, 1 / len(clients))):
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
        f"lines were late by {median * 1000:.1f} ms in the median, {worst * 1000:.1f} ms at worst"
    )


def accepted_clients(server: Server, stack: ExitStack, count: int) -> list[socket.socket]:
    expected = server.sockets() + count
    clients = [stack.enter_context(server.connect()) for _ in range(count)]
    wait_until(lambda: server.sockets() == expected, "clients were not accepted")
    return clients


def many_clients(server: Server) -> str:
    """The benchmark reads the figures of this report, in their order."""
    with ExitStack() as stack:
        clients = accepted_clients(server, stack, server.crowd)
        megabytes = server.kilobytes() / 1024
        report = hear_bombs(clients, meanwhile=lambda: None)
    return f"{server.cpu_seconds():.2f} s of CPU and {megabytes:.1f} MB, and {report}"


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


TRIALS = [many_clients, bad_neighbours, out_of_descriptors, endless_visitors]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the executable of the step with the server")
    parser.add_argument(
        "part", nargs="?", default="", help="part of a trial's name, to run only it"
    )
    parser.add_argument("--clients", type=int, default=1000, help="how many count as many")
    options = parser.parse_intermixed_args()
    trials = [trial for trial in TRIALS if options.part in trial.__name__]
    require(bool(trials), f"no trial has {options.part} in its name")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    room = most - SPARE_DESCRIPTORS
    require(1 <= options.clients <= room, f"this system has descriptors for 1 to {room} clients")
    resource.setrlimit(resource.RLIMIT_NOFILE, (options.clients + SPARE_DESCRIPTORS, most))
    for trial in trials:
        with serving(options.program.resolve(), options.clients) as server:
            print(f"{trial.__name__}: {trial(server)}", flush=True)


if __name__ == "__main__":
    main()
