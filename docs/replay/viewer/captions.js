// Says in a sentence or two what is happening at an event.
/* global recording, events, frameName, frameIn, secondsText, ancestry, shownAs, lineAt */
/* exported caption, destroyer */

const nameOf = (call) => (call.coroutine && "frame" in call ? frameName(call.frame) : call.name);

const afterAwaitSuspend = {
    void: "When it returns, control goes back to the function that called or resumed the coroutine.",
    bool: "It returns true to give up control, or false to be resumed at once.",
    handle: "It returns the handle of the coroutine that runs next.",
};

// The line that cancelled a frame, or the library function that did.
function canceller({ stack }) {
    const depth = stack.findIndex((call) => call.coroutine);
    const body = stack[depth];
    if (!body) {
        return stack.at(-2).name;
    }
    const statement = lineAt(body).replace(/;?\s*(\/\/.*)?$/, "");
    const isOwnCall = statement.endsWith(")") && !recording.coroutines[body.frame]?.isHelper;
    return `${isOwnCall || depth === 0 ? statement : stack[depth - 1].name} in ${nameOf(body)}`;
}

// Why a frame is destroyed before its end. Destructors only pass a destroy on, and do not count.
function destroyer(number) {
    const cancelling = events.find(({ loop }) => loop.cancelled.includes(number));
    if (cancelling) {
        return canceller(cancelling);
    }
    const { stack } = events.find((event) => frameIn(event, number)?.cutShort);
    const callers = stack.slice(stack.findLastIndex((call) => call.protocol === "destroy") + 1);
    const caller = callers.find((call) => call.coroutine) ??
        callers.slice(callers.findLastIndex((call) => /~|operator=/.test(call.name)) + 1)[0];
    return caller ? nameOf(caller) : "the program's exit";
}

function destroyCaption(who, frame, event) {
    if (!frame.cutShort) {
        return `${nameOf(event.stack[1] ?? event.stack[0])} destroys the frame of ${who}, which has finished.`;
    }
    const fate = frame.started
        ? `It is never resumed from line ${frame.line}, but the destructors of the objects in its frame run.`
        : "Its body never started.";
    return `${who} is being destroyed before its end, by ${destroyer(frame.number)}. ${fate}`;
}

function resumeCaption(who, frame, event, before) {
    const { next } = before?.loop ?? {};
    const isOutOfTurn = event.turn && frameIn(event, next) && !ancestry(frame.number).includes(next);
    return `${event.turn ? "A turn begins. " : ""}${nameOf(event.stack[1] ?? event.stack[0])} resumes ${who}, ` +
        "which will run on top of it on the same stack." +
        (isOutOfTurn ? ` That is out of order: ${frameName(shownAs(event, next))} was next.` : "");
}

// What each call of the protocol means. `who` and `frame` are the coroutine that it is made for.
const protocolCaptions = {
    get_return_object: (who) =>
        `${who} was called and now has a frame. get_return_object makes the object that its caller will receive.`,
    initial_suspend: (who) => `initial_suspend gives the awaiter that decides whether ${who} stops before its body.`,
    await_transform: (who) => `${who} has reached a co_await. The promise's await_transform sees the operand first.`,
    "operator co_await": (who) => `operator co_await turns what ${who} awaits into an awaiter.`,
    yield_value: (who) => `${who} has reached a co_yield. yield_value keeps the value and gives an awaiter.`,
    await_ready: (who) => `await_ready is asked whether ${who} can continue without suspending.`,
    await_suspend: (who, frame, event) =>
        `${who} is now ${frame.state === "finished" ? "finished, and suspended for the last time" : "suspended"}. ` +
        `await_suspend gets its handle. ${afterAwaitSuspend[event.stack[0].returns]}`,
    await_resume: (who, frame) => {
        if (frame.state === "being destroyed") {
            return `${who} does not stop at its final suspension. It runs off its end, which destroys its frame.`;
        }
        const atStart = frame.line === recording.coroutines[frame.number].line;
        return atStart
            ? `await_resume ends the initial suspension of ${who}. The body comes next.`
            : `${who} continues. await_resume gives the value of the expression, or throws.`;
    },
    return_void: (who) => `The body of ${who} has ended, and return_void tells the promise so.`,
    return_value: (who) => `${who} has reached co_return. return_value keeps the value in the promise.`,
    unhandled_exception: (who) => `An exception has left the body of ${who}. unhandled_exception takes it.`,
    final_suspend: (who) =>
        `${who} is past its body. final_suspend gives the awaiter that decides whether its frame stays.`,
    resume: resumeCaption,
    destroy: destroyCaption,
};

function callCaption(event, who, before) {
    const { protocol, frame: number } = event.stack[0];
    const frame = frameIn(event, number);
    if (frame) {
        return protocolCaptions[protocol](frameName(number), frame, event, before);
    }
    return `handle.${protocol} is called on a handle that none of the frames has, such as noop_coroutine's.`;
}

// Where we are: in a coroutine's body, in something that it has called, or in neither.
function situation(event) {
    const [top] = event.stack;
    const depth = event.stack.findIndex((call) => call.coroutine);
    const body = event.stack[depth];
    if (!body) {
        return `No coroutine is running. This is ordinary code, in ${top?.name ?? "the standard library"}.`;
    }
    if (!("frame" in body)) {
        return `${body.name} was called, and ${top.name} helps to set up its frame.`;
    }
    const state = frameIn(event, body.frame)?.state ?? "destroyed";
    const callee = event.stack[depth - 1];
    const within = callee?.protocol && callee !== top ? `, within ${callee.protocol}` : "";
    return `${nameOf(body)} is ${state}.` + (callee ? ` This line is in ${top.name}${within}.` : "");
}

function leftCaption(event, who, before) {
    const finished = frameIn(event, event.about)?.state !== "suspended";
    const noop = before.stack.find((call) => call.protocol === "await_suspend")?.returns === "handle";
    const how = noop ? "await_suspend gave noop_coroutine, which does nothing, so control" : "Control";
    return `${who} has ${finished ? "finished" : "suspended"} and left the stack. ${how} is back in ${nameOf(event.stack[0])}.`;
}

function waitCaption(event, who, before, after) {
    if (!after || after.seconds === event.seconds) {
        return after ? "There is no time to wait for, so the call returns at once." : "The thread blocks.";
    }
    const body = event.stack.find((call) => call.coroutine);
    const span = `from ${secondsText(event.seconds)} to ${secondsText(after.seconds)}`;
    return body
        ? `${nameOf(body)} blocks the thread ${span} without suspending. No other task can run meanwhile.`
        : `The thread is blocked ${span}. No coroutine is running, and no CPU time is used.`;
}

// `who` is the frame that the event is about.
const captions = {
    call: callCaption,
    line: situation,
    back: (event) =>
        `Back in ${nameOf(event.stack[0])}. ` + (event.stack[0].coroutine ? "" : situation(event).split(" This ")[0]),
    left: leftCaption,
    resumed: (event, who) => `${who} is running, from the point at which it was suspended.`,
    stayed: (event, who) => `await_suspend returned false or the coroutine's own handle, so ${who} is resumed at once.`,
    handover: (event, who) =>
        `${who} hands over to ${nameOf(event.stack[0])}, whose handle await_suspend returned. ` +
        "This is symmetric transfer: one takes the other's place, with no call of resume in between.",
    freed: (event, who) => (recording.coroutines[event.about].cutShort
        ? `${who} has been destroyed before its end, by ${destroyer(event.about)}.`
        : `The frame of ${who} is destroyed. Control is back in ${nameOf(event.stack[0])}.`),
    print: (event) => `${event.stack.length ? nameOf(event.stack[0]) : "The program's exit"} writes to the output.`,
    wait: waitCaption,
    throw: (event) => `${event.stack.length ? nameOf(event.stack[0]) : "The standard library"} throws an exception.`,
    end: () => recording.ending,
};

function caption(index) {
    const event = events[index];
    const who = "about" in event ? frameName(event.about) : "";
    const unwinding = event.unwinding && !["throw", "end"].includes(event.kind);
    const text = captions[event.kind](event, who, events[index - 1], events[index + 1]);
    return text + (unwinding ? " An exception is on its way up the stack." : "");
}
