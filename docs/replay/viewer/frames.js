// The panel of coroutine frames, with what is in each.
/* global recording, events, byId, element, frameName, frameIn, stateClass, keepInView, redraw */
/* global ancestry, taskOf, shownAs, framesOf, stateOf, standing, variableRows, destroyer, lineAt, showSource */
/* exported showFrames, watch */

const cutShort = events.flatMap((event, index) =>
    event.kind === "freed" && recording.coroutines[event.about].cutShort
        ? [{ index, number: event.about, by: destroyer(event.about) }]
        : []);

let watched; // The frame that the reader has clicked on, which keeps its place on the screen.

const placeOf = (frame) => ({ file: recording.coroutines[frame.number].file, line: frame.line });

function watch(number) {
    watched = watched === number ? undefined : number;
    const frame = frameIn(redraw(), watched);
    if (frame) {
        showSource(placeOf(frame));
        keepInView(byId("frames"), byId("frames").querySelector(".watched"));
    }
}

function status(frame, event) {
    if (event.kind === "end" && event.stack.length === 0) {
        return `${frame.state}, and never destroyed`;
    }
    if (frame.state !== "suspended") {
        return frame.state + (frame.cutShort ? " before its end" : "");
    }
    const child = typeof frame.awaits === "number" ? frame.awaits : null;
    const isFolded = child !== null && shownAs(event, child) !== child;
    const awaited = child === null ? frame.awaits : (isFolded ? frameName(child) : `#${child + 1}`);
    const where = frame.started ? `at ${placeOf(frame).file}:${frame.line}` : "before its body";
    return `suspended ${where}${awaited ? `, awaits ${awaited}` : ""}`;
}

function card(frame, index, depth) {
    const event = events[index];
    const members = framesOf(event, frame.number);
    const helper = members.find((member) => member !== frame && member.state === "running");
    const waits = members.filter(({ state }) => state === "suspended").map((member) => standing(event, member));
    const note = helper ? `its helper ${frameName(helper.number)} is running` : waits.find(Boolean);
    const made = element("li", stateClass(stateOf(event, frame.number)),
        element("div", "head", element("b", "", frameName(frame.number)), element("span", "", status(frame, event))),
        element("div", "standing", note ?? ""),
        ...variableRows(frame.number, frame, frameIn(events[index - 1], frame.number)));
    if (frame.number === watched) {
        made.classList.add("watched");
        made.append(element("div", "line", `${frame.line}  ${lineAt(placeOf(frame))}`));
    }
    made.style.marginLeft = `${Math.min(depth, 5)}em`;
    made.onclick = () => watch(frame.number);
    return made;
}

// Sorts a child under the frame that awaits it, and otherwise by age.
const pathOf = (number) => [...new Set(ancestry(number).map(taskOf))].reverse();
const keyOf = (number) => pathOf(number).map((outer) => String(outer).padStart(5)).join("");

function showFrames(index) {
    const event = events[index];
    const list = byId("frames");
    const heightOfWatched = () => list.querySelector(".watched")?.offsetTop;
    const height = heightOfWatched() - list.scrollTop;
    const frames = event.frames.filter(({ number }) => shownAs(event, number) === number);
    frames.sort((one, other) => (keyOf(one.number) < keyOf(other.number) ? -1 : 1));
    const lost = cutShort.filter((frame) => frame.index <= index && taskOf(frame.number) === frame.number);
    list.replaceChildren(
        ...frames.map((frame) => card(frame, index, pathOf(frame.number).length - 1)),
        ...lost.map(({ number, by }) =>
            element("li", "destroyed gone", `${frameName(number)} was destroyed before its end, by ${by}`)));

    // Space above and below the rows lets the watched one stay put whatever its neighbours do.
    list.classList.toggle("has-watched", heightOfWatched() !== undefined);
    list.style.paddingTop = 0;
    if (heightOfWatched() === undefined) {
        keepInView(list, list.querySelector(".running, .finishing, .created, .destroyed:not(.gone)"));
    } else if (!Number.isNaN(height)) {
        list.style.paddingTop = `${Math.max(0, height - heightOfWatched())}px`;
        list.scrollTop = heightOfWatched() - height;
    }
}
