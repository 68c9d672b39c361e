// Which frame stands under which, and which task a helper frame of the library serves.
// Both hold for the whole run, so that no frame changes its place on the page.
/* global recording, events, byId, frameIn */
/* exported parents, ancestry, taskOf, shownAs, framesOf, activeOf, stateOf */

const parents = new Map(events.flatMap((event) =>
    event.frames.filter((frame) => typeof frame.awaits === "number").map((frame) => [frame.awaits, frame.number])));

// The frame, the one that awaits it, and so on.
const ancestry = (number) => [number, ...(parents.has(number) ? ancestry(parents.get(number)) : [])];

// A helper serves the task that awaits it, or else the task that it was given.
function served(number) {
    const { isHelper, given } = recording.coroutines[number];
    return isHelper ? (given === null ? undefined : served(given)) : number;
}
const tasks = recording.coroutines.map((_, number) => {
    const chain = ancestry(number);
    return chain.find((outer) => !recording.coroutines[outer].isHelper) ?? served(chain.at(-1)) ?? number;
});

const taskOf = (number) => (byId("helpers").checked ? number : tasks[number]);

// A helper that outlives its task has to stand for itself.
const shownAs = (event, number) => (frameIn(event, taskOf(number)) ? taskOf(number) : number);
const framesOf = (event, task) => event.frames.filter((frame) => shownAs(event, frame.number) === task);
const activeOf = (frames) => frames.findLast((frame) => !["suspended", "finished"].includes(frame.state));

// A task counts as running while the body of one of its helpers runs.
function stateOf(event, task) {
    const own = frameIn(event, task);
    const isServed = framesOf(event, task).some((frame) => frame !== own && frame.state === "running");
    return isServed ? "running" : own?.state;
}
