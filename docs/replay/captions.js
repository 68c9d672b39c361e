"use strict";
/* exported caption */

// What each call of the protocol means. `who` is the coroutine that it is made for, and `caller`
// the function that makes it.
const protocolCaptions = {
    get_return_object: (who) =>
        `${who} was called and now has a frame. get_return_object makes the object that its caller will receive.`,
    initial_suspend: (who) =>
        `initial_suspend gives the awaiter that decides whether ${who} stops before its body.`,
    await_transform: (who) =>
        `${who} has reached a co_await. The promise's await_transform sees the operand first.`,
    yield_value: (who) => `${who} has reached a co_yield. yield_value keeps the value and gives an awaiter.`,
    await_ready: (who) => `await_ready is asked whether ${who} can go on without suspending.`,
    await_suspend: (who) =>
        `${who} is suspending. await_suspend gets its handle, and then control returns to whoever called or resumed it.`,
    await_resume: (who) => `${who} goes on. await_resume gives the value of the co_await, or throws.`,
    return_void: (who) => `The body of ${who} has ended, and return_void tells the promise so.`,
    return_value: (who) => `${who} has reached co_return. return_value keeps the value in the promise.`,
    unhandled_exception: (who) => `An exception has left the body of ${who}. unhandled_exception takes it.`,
    final_suspend: (who) =>
        `${who} has finished. final_suspend gives the awaiter that decides whether its frame stays.`,
    "handle.resume": (who, caller) => `${caller} resumes ${who}, which will run on top of it on the same stack.`,
    "handle.destroy": (who, caller) => `${caller} destroys the frame of ${who}, and all that lives in it.`,
};

// The name of the protocol call that an event is in, if it is in one. The same function called by
// hand, and not by the compiler on behalf of a coroutine, is not one.
function protocolCall(event, names) {
    const [top, caller] = event.stack;
    const name = top?.name.split("::").pop();
    if (!Object.hasOwn(protocolCaptions, name) || event.current === null) {
        return null;
    }
    return name.startsWith("handle.") || caller?.name === names[event.current] ? name : null;
}

function caption(event, names, who) {
    const call = protocolCall(event, names);
    if (call) {
        return protocolCaptions[call](who, event.stack[1].name);
    }
    const name = event.stack[0].name;
    if (event.current === null) {
        return `No coroutine is running. This is ordinary code, in ${name}.`;
    }
    const resume = event.stack.findIndex((entry) => entry.name === "handle.resume");
    const state = event.frames.find((frame) => frame.number === event.current).state;
    const by = state === "running" ? `, resumed by ${event.stack[resume + 1]?.name}` : "";
    return `${who} is ${state}${by}.` + (name === names[event.current] ? "" : ` It has called ${name}.`);
}
