// Shows one event at a time, and moves between events by key, button, slider and address.
/* global recording, events, last, byId, caption, drawTimeline, showCursor, setUpLoop, showLoop */
/* global showSource, showStack, showFrames, showOutput, location, history, window */
/* exported redraw */
let position = 0;

const moments = [...byId("moments").children].map((anchor) => ({ id: anchor.id, index: Number(anchor.dataset.event) }));
const indexesOf = (kind) => moments.filter(({ id }) => id.startsWith(`${kind}-`)).map(({ index }) => index);
const jumps = {
    line: [...events.keys()],
    call: [...events.keys()].filter((index) => ["call", "handover"].includes(events[index].kind)),
    turn: indexesOf("turn"),
    suspension: indexesOf("await_suspend"),
    print: indexesOf("print"),
    cutShort: indexesOf("cut_short"),
};

function show(index) {
    position = index;
    const event = events[index];
    byId("slider").value = index;
    byId("position").textContent = `${index + 1} of ${events.length}`;
    byId("time").textContent = `Virtual time ${event.seconds} s`;
    byId("caption").textContent = caption(index);
    showSource(event.stack.find((call) => call.file) ?? { file: events[0].stack.at(-1)?.file });
    showLoop(index);
    showStack(index);
    showFrames(index);
    showOutput(index);
    showCursor(index);
}

function redraw() {
    show(position);
    return events[position];
}

// Browsers ignore a page that changes its address many times a second, as a held key would.
let addressTimer;
function goTo(index) {
    show(index);
    byId("stale").hidden = true;
    const address = moments.find((moment) => moment.index === index)?.id ?? `event-${index + 1}`;
    window.clearTimeout(addressTimer);
    addressTimer = window.setTimeout(() => history.replaceState(null, "", `#${address}`), 100);
}

function followAddress() {
    const address = location.hash.slice(1);
    const index = moments.find(({ id }) => id === address)?.index ?? address.match(/^event-(\d+)$/)?.[1] - 1;
    byId("stale").textContent = `This run has no moment #${address}, so the page shows its start.`;
    byId("stale").hidden = address === "" || index in events;
    show(index in events ? index : 0);
}

function jump(kind, by) {
    const ahead = jumps[kind].find((index) => index > position) ?? last;
    goTo(by > 0 ? ahead : (jumps[kind].findLast((index) => index < position) ?? 0));
}

document.title = byId("title").textContent = `Replay of ${recording.title}`;
Object.assign(byId("lesson"), { hidden: !recording.lesson, href: recording.lesson ?? "" });
byId("slider").max = last;
byId("slider").oninput = (change) => goTo(Number(change.target.value));
for (const group of document.querySelectorAll("[data-jump]")) {
    const [back, forward] = group.querySelectorAll("button");
    group.hidden = jumps[group.dataset.jump].length === 0;
    back.onclick = () => jump(group.dataset.jump, -1);
    forward.onclick = () => jump(group.dataset.jump, 1);
}
const keys = {
    ArrowLeft: ["line", -1], ArrowRight: ["line", 1],
    ArrowUp: ["call", -1], ArrowDown: ["call", 1],
    PageUp: ["turn", -1], PageDown: ["turn", 1],
};
document.onkeydown = (press) => {
    if (keys[press.key] && !press.altKey && !press.metaKey) {
        press.preventDefault();
        jump(...keys[press.key]);
    }
};
window.onhashchange = followAddress;
window.onresize = () => drawTimeline(goTo);
byId("helpers").onchange = () => {
    drawTimeline(goTo);
    redraw();
};
byId("helpers").parentElement.hidden = !recording.coroutines.some(({ isHelper }) => isHelper);
setUpLoop();
drawTimeline(goTo);
followAddress();
