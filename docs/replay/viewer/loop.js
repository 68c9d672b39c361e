// The panel of the event loop: which task runs, which are ready or asleep, and what the rest await.
/* global recording, events, byId, element, frameName, frameIn, secondsText, ancestry, shownAs, watch */
/* exported setUpLoop, standing, showLoop */

const hasLoop = events.some(({ loop }) => loop.ready.length || loop.asleep.length);
const never = 200 * 365 * 24 * 3600;
const untilText = (until) => (until > never ? "for ever" : `until ${secondsText(until)}`);

// The frames from this one outwards that still await each other.
function chainOf(event, number) {
    const chain = ancestry(number);
    const end = chain.findIndex((outer, at) => at > 0 && frameIn(event, outer)?.awaits !== chain[at - 1]);
    return chain.slice(0, end < 0 ? undefined : end).map((outer) => frameIn(event, outer));
}

// What a frame that is in no list of the loop waits on, as its task's own code names it.
function waitsOn(event, frame) {
    const isOnStack = event.stack.some((call) => call.frame === frame.number);
    if (event.loop.holdsChains || frame.state !== "suspended" || !frame.started || isOnStack) {
        return "";
    }
    if (typeof frame.awaits === "number" || placeInLoop(event, frame.number)) {
        return "";
    }
    const chain = chainOf(event, frame.number);
    const task = chain.find((outer) => !recording.coroutines[outer.number].isHelper);
    return task?.operand || chain.find((outer) => outer.operand)?.operand || frame.awaits;
}

function placeInLoop({ loop }, number) {
    const sleeper = loop.asleep.find(({ frame }) => frame === number);
    const next = loop.next === number ? ", next" : "";
    if (loop.cancelled.includes(number)) {
        return "cancelled";
    }
    return loop.ready.includes(number) ? `ready${next}` : sleeper && `asleep ${untilText(sleeper.until)}${next}`;
}

// What has to happen before a suspended frame is resumed. In Part I the loop holds whole chains.
function standing(event, frame) {
    const listed = event.loop.holdsChains ? chainOf(event, frame.number) : [frame];
    const place = listed.map(({ number }) => placeInLoop(event, number)).find(Boolean);
    const awaited = waitsOn(event, frame);
    const asked = !hasLoop && frame.asksFor !== null && `asked to sleep ${untilText(frame.since + frame.asksFor)}`;
    return place || (awaited && `waits on ${awaited}`) || asked || "";
}

// Each row is a frame's number and a note.
function loopRows(event) {
    const { loop } = event;
    const noted = (number, ...notes) => [number, [...notes, loop.next === number && "next"].filter(Boolean).join(", ")];
    const running = event.stack.find((call) => call.protocol === "resume" ||
        (call.coroutine && frameIn(event, call.frame)?.started && !event.stack.some((c) => c.protocol === "destroy")));
    const chain = frameIn(event, running?.frame) ? chainOf(event, running.frame) : [];
    return {
        turn: chain.length ? [[chain.at(loop.holdsChains ? -1 : 0).number, ""]] : [],
        ready: loop.ready.map((number) => noted(number)),
        asleep: loop.asleep.map(({ frame, until, stored }) => noted(frame, untilText(until), stored)),
        waiting: event.frames.map((frame) => [frame.number, waitsOn(event, frame)])
            .filter(([, awaited]) => awaited).map(([number, awaited]) => [number, `on ${awaited}`]),
        cancelled: [...new Set(loop.cancelled.map((number) => shownAs(event, number)))].map((number) => [number, ""]),
    };
}

// A group that stays empty all through the run is left out.
function setUpLoop() {
    const rows = events.map(loopRows);
    byId("loop-panel").hidden = !hasLoop;
    for (const group of Object.keys(rows[0])) {
        const cell = byId(group).parentElement;
        cell.hidden = cell.previousElementSibling.hidden = rows.every((row) => row[group].length === 0);
    }
}

function showLoop(index) {
    const event = events[index];
    const before = loopRows(events[Math.max(0, index - 1)]);
    for (const [group, rows] of Object.entries(loopRows(event))) {
        byId(group).replaceChildren(...rows.map(([number, note]) => {
            const isNew = !before[group].some((old) => old[0] === number && old[1] === note);
            const row = element("li", isNew ? "changed" : "",
                element("span", "", frameName(shownAs(event, number))), element("small", "", note));
            row.onclick = () => watch(shownAs(event, number));
            return row;
        }));
    }
}
