"""Follows the program from stop to stop: into calls, from line to line, and back to the callers."""

import gdb  # type: ignore

from docs.replay.recorder.functions import Functions
from docs.replay.recorder.kinds import short_name, this_of
from docs.replay.recorder.protocol import BEGIN_AN_AWAIT, PROTOCOL, Protocol
from docs.replay.recorder.stack import Call, compare
from docs.replay.recorder.variables import Variables, arguments_of


class Follower:
    def __init__(self, functions: Functions, protocol: Protocol) -> None:
        self.functions = functions
        self.protocol = protocol
        self.event = protocol.event
        self.stack: list[Call] = []
        self.exceptions = 0  # Thrown, and not yet caught.
        self.return_addresses: set[int] = set()

    @property
    def top(self) -> Call | None:
        return self.stack[-1] if self.stack else None

    def catch_up(self) -> None:
        """Called at every stop."""
        depth, new = compare(self.stack, self.functions)
        returned = None
        while len(self.stack) > depth:
            returned = self.stack.pop()
            self.protocol.end(returned, self.top, self.exceptions > returned.exceptions)
            if self.protocol.freed and returned.protocol == "destroy":
                for call in self.stack:
                    call.variables.refresh()
                if self.protocol.freed.cut_short:  # The order of these matters, so each is told.
                    self.event("back")
        for call in new:
            self.enter(call)
        if self.top and not new:
            if returned:
                self.come_back(self.top, returned)
            self.reach(self.top, self.top.function.lines.get(gdb.newest_frame().pc()))

    def come_back(self, call: Call, returned: Call) -> None:
        """Stops in a caller, unless the compiler's own code goes straight on to the next call."""
        if call.function.is_coroutine:
            is_own_resume = returned.protocol == "await_resume" and returned.function.file
            if call.is_in_body() and (is_own_resume or returned.protocol not in PROTOCOL):
                self.event("back")
        elif call.function.file and call.function.is_written(call.line):
            self.event("back")

    def reach(self, call: Call, line: int | None) -> None:
        """Stops on a line, if a new one starts here."""
        function = call.function
        is_followed = call.is_in_body() if function.is_coroutine else function.file
        if is_followed and line and line != call.line and function.is_written(line):
            call.move(line)
            self.event("line")

    def enter(self, call: Call) -> None:
        function = call.function
        call.exceptions = self.exceptions
        call.line = function.first_line if function.is_coroutine else call.place.find_sal().line
        if function.is_ramp or call.is_ordinary():
            call.variables = Variables(arguments_of(call.place, function))
        if function.is_ramp:  # Before they are moved into the frame.
            call.variables.read(self.protocol.frames.name_of, running=True, closing=False)
        if self.top:
            self.connect(self.top, call)
        if function.name.startswith("handle."):
            self.protocol.use_handle(call)
        self.stack.append(call)
        if self.protocol.misuse:  # The last event will say so.
            return
        if call.protocol:
            self.event("call")
        elif function.file and not function.is_coroutine and function.is_written(call.line):
            self.event("line")

    def connect(self, caller: Call, call: Call) -> None:
        name = call.function.name.split("::")[-1]
        if caller.function.file:
            self.return_addresses.add(caller.place.pc())
        if caller.is_in_body() and (name in BEGIN_AN_AWAIT or name not in PROTOCOL):
            self.call_from_body(caller)
        elif caller.is_ordinary():
            self.call_from_function(caller)
        if caller.function.is_coroutine and name in PROTOCOL:
            self.protocol.begin(caller, call, name)
            if caller.frame and name in BEGIN_AN_AWAIT:
                caller.frame.operand = caller.frame.operand or self.operand_of(call)
        elif call.function.is_coroutine and not call.function.is_ramp and caller.frame:
            if caller.function.is_ramp:  # GCC's ramp calls a clone, which takes over.
                caller.has_left = True
            elif caller.protocol == "destroy":
                call.frame, call.line = caller.frame, caller.frame.line

    def operand_of(self, call: Call) -> str:
        """Names the object of `co_await object` or of `co_await object.function()`."""
        awaited = call.variables.parameters.get("this")
        if awaited is None:
            return ""
        frames = self.protocol.frames
        awaited.read(frames.name_of)
        child = frames.unstarted_in([awaited.tree])
        objects = [awaited, child.variables.parameters.get("this") if child else None]
        variables = [each for frame in frames.live for each in frame.variables]
        variables += [each for caller in self.stack for each in caller.variables]
        for address in (each.address for each in objects if each):
            for variable in variables:
                if variable.contains(address):
                    return f"{short_name(variable.type)} {variable.name}"
        return ""

    def call_from_function(self, caller: Call) -> None:
        callee = caller.place.newer()
        if "~" not in (callee.name() or ""):
            caller.make_call()
        elif (dying := this_of(callee)) is not None:
            caller.variables.forget(int(dying.address))

    def call_from_body(self, body: Call) -> None:
        """GCC files much under the closing brace. Only a variable's destructor belongs there."""
        assert body.frame
        line, callee = body.place.find_sal().line, body.place.newer()
        if "~" not in (callee.name() or ""):
            self.reach(body, body.function.line_served_by(body.place.pc(), line))
            body.make_call()
            return
        self.reach(body, line)
        dying = this_of(callee)
        is_variable = dying is not None and body.frame.variables.forget(int(dying.address))
        if is_variable and line == body.function.last_line:
            body.line = body.frame.line = line
