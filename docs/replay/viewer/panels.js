// The call stack and the output.
/* global recording, events, byId, element, frameName, frameIn, stateClass, redraw */
/* global shownAs, variableRows, lineAt, showSource, watch */
/* exported showStack, showOutput */

const openedCalls = new Set(); // By name, so that a function stays open from one call to the next.

function toggleCall(call) {
    openedCalls[openedCalls.has(call.name) ? "delete" : "add"](call.name);
    redraw();
    showSource(call);
}

// `before` is the call that was as deep in the stack at the event before.
function stackRow(call, event, before) {
    const isBody = call.coroutine && "frame" in call;
    const state = isBody ? stateClass(frameIn(event, call.frame)?.state ?? "destroyed") : "";
    const row = element("li", state,
        element("span", "", isBody ? frameName(call.frame) : call.name.replace(/^.*::(?=promise_type::)/, "")),
        element("small", "", call.file ? `${call.file}:${call.line}` : "library"));
    if ("takenFrom" in call) {
        row.append(element("small", "handover", `in place of ${frameName(call.takenFrom)}, which handed over`));
    }
    if (isBody) {
        row.onclick = () => {
            watch(shownAs(event, call.frame));
            showSource(call);
        };
    } else if (call.file) {
        row.onclick = () => toggleCall(call);
        if (openedCalls.has(call.name)) {
            row.classList.add("watched");
            row.append(...variableRows(call.name, call, before?.name === call.name ? before : undefined),
                element("div", "line", lineAt(call)));
        }
    }
    return row;
}

function showStack(index) {
    const { stack } = events[index];
    byId("stack").replaceChildren(...stack.map((call, depth) =>
        stackRow(call, events[index], events[index - 1]?.stack.at(depth - stack.length))));
}

function showOutput(index) {
    const rows = [];
    const open = {}; // For each stream, the row that has no newline yet.
    for (const { seconds, stream, text } of recording.output.filter((piece) => piece.event <= index)) {
        if (!open[stream]) {
            const label = stream === "hint" ? "" : `${seconds}s${stream === "errors" ? " stderr" : ""}`;
            rows.push((open[stream] = element("li", stream, element("small", "", label))));
        }
        open[stream].append(text.replace(/\r?\n$/, ""));
        if (stream === "hint" || text.endsWith("\n")) {
            delete open[stream];
        }
    }
    byId("output").replaceChildren(...rows);
    byId("output").scrollTop = byId("output").scrollHeight;
}
