// Shows one event of the recording at a time. All text goes in as text, never as markup.
/* global caption, protocolCall */
const byId = (id) => document.getElementById(id);
const { title, sources, names, events, output, ending } = JSON.parse(byId("recording").textContent);
const last = events.length - 1;
let position = 0;

const frameName = (number) => `${names[number]} #${number + 1}`;
const percent = (index) => `${(100 * index) / events.length}%`;
const callAt = (index) => protocolCall(events[index], names);
const stateOf = (event, number) => event.frames.find((frame) => frame.number === number)?.state;

function element(tag, text = "", className = "", ...children) {
    const made = Object.assign(document.createElement(tag), { textContent: text, className });
    made.append(...children);
    return made;
}

// A call may take several lines. It starts where the event before was in another function.
function startsCall(index) {
    const before = events[index - 1]?.stack ?? [];
    const stack = events[index].stack;
    const depth = before.length - stack.length;
    return callAt(index) !== null && !(depth >= 0 && before[depth].name === stack[0].name);
}

const jumps = {
    line: () => true,
    call: startsCall,
    suspension: (index) => startsCall(index) && callAt(index) === "await_suspend",
    print: (index) => events[index].printed > events[index - 1].printed,
};

function jump(kind, by) {
    let index = position + by;
    while (index > 0 && index < last && !jumps[kind](index)) {
        index += by;
    }
    show(Math.max(0, Math.min(last, index)));
}

function showSource(event) {
    const place = event.stack.find((call) => call.file);
    const file = place?.file ?? "main.cpp";
    const list = byId("source");
    if (byId("file").textContent !== file) {
        byId("file").textContent = file;
        list.replaceChildren(...(sources[file] ?? "").split("\n").map((line) => element("li", line)));
    }
    list.querySelector(".current")?.classList.remove("current");
    const line = list.children[place?.line - 1];
    line?.classList.add("current");
    list.scrollTop = (line?.offsetTop ?? 0) - list.clientHeight / 2;
}

function stackRow(call, index, stack) {
    const resumed = stack[index + 1]?.name === "handle.resume";
    const place = call.file ? `${call.file}:${call.line}` : "standard library";
    return element("li", call.name, resumed ? "running" : "", element("small", place));
}

// A child stands under the frame that awaits it.
function frameRows(frames, frame, depth) {
    const child = frames.find((other) => other.number === frame.awaits);
    const awaited = child ? frameName(child.number) : frame.awaits;
    const waits = frame.state === "suspended" && typeof awaited === "string";
    const detail = element("small", frame.state + (waits ? `, awaits ${awaited}` : ""));
    const row = element("li", frameName(frame.number), frame.state, detail);
    row.style.marginLeft = `${Math.min(depth, 6)}em`;
    return [row, ...(child && depth < frames.length ? frameRows(frames, child, depth + 1) : [])];
}

function show(index) {
    position = index;
    const event = events[index];
    const { frames } = event;
    const outermost = frames.filter((frame) => !frames.some((other) => other.awaits === frame.number));
    const lines = output.slice(0, event.printed);

    byId("slider").value = index;
    byId("position").textContent = `${index + 1} of ${events.length}`;
    byId("time").textContent = `Virtual time ${event.seconds} s`;
    byId("caption").textContent = index === last ? ending : caption(event, names, frameName(event.current));
    byId("stack").replaceChildren(...event.stack.map(stackRow));
    byId("frames").replaceChildren(...outermost.flatMap((frame) => frameRows(frames, frame, 0)));
    byId("output").replaceChildren(...lines.map(([seconds, text]) => element("li", `${seconds}s  ${text}`)));
    byId("output").scrollTop = byId("output").scrollHeight;
    byId("lanes").style.setProperty("--cursor", percent(index));
    showSource(event);
}

// Makes a lane with one mark for each stretch of events over which `valueOf` stays the same.
function lane(name, valueOf, markOf) {
    const track = element("div", "", "track");
    for (let start = 0, end = 1; start < events.length; start = end++) {
        const value = valueOf(events[start]);
        while (end < events.length && valueOf(events[end]) === value) {
            end++;
        }
        if (value !== undefined) {
            const mark = track.appendChild(markOf(value));
            Object.assign(mark.style, { left: percent(start), width: percent(end - start), overflow: "hidden" });
        }
    }
    track.onclick = (click) => show(Math.min(last, Math.floor((click.offsetX / track.clientWidth) * events.length)));
    return element("div", "", "lane", element("span", name), track);
}

document.title = byId("title").textContent = `Replay of ${title}`;
byId("lanes").append(
    lane("virtual time", (event) => event.seconds, (seconds) => element("span", `|${seconds}s`)),
    ...names.map((_, number) =>
        lane(frameName(number), (event) => stateOf(event, number), (state) => element("i", "", state))),
);
byId("slider").max = last;
byId("slider").oninput = (change) => show(Number(change.target.value));
for (const button of document.querySelectorAll("button")) {
    button.onclick = () => jump(button.dataset.jump, Number(button.dataset.by));
}
const keys = { ArrowLeft: ["line", -1], ArrowRight: ["line", 1], ArrowUp: ["call", -1], ArrowDown: ["call", 1] };
document.onkeydown = (press) => {
    if (keys[press.key] && !press.altKey && !press.metaKey) {
        press.preventDefault();
        jump(...keys[press.key]);
    }
};
show(0);
