// The recording, and the few helpers that every other script uses.
/* exported recording, events, last, byId, element, frameName, frameLabel, frameIn, stateClass */
/* exported secondsText, keepInView */
const byId = (id) => document.getElementById(id);
const recording = JSON.parse(byId("recording").textContent);
const part = (number) => recording.parts[number];
const events = recording.events.map((event) => ({
    ...event,
    stack: event.stack.map((call, depth) => ({ ...part(call), ...part(event.variables[depth]) })),
    frames: event.frames.map(part),
    loop: part(event.loop),
}));
const last = events.length - 1;

const frameName = (number) => `${recording.coroutines[number].name} #${number + 1}`;
const frameIn = (event, number) => event?.frames.find((frame) => frame.number === number);
const stateClass = (state) => state.replace("being ", "");
const secondsText = (seconds) => `${Number(seconds.toFixed(9))} s`;

function frameLabel(number) {
    const { name, arguments: values } = recording.coroutines[number];
    const short = values.map((value) => (value.length > 20 ? value.replace(/\{.*/, "") : value));
    return `#${number + 1} ${name}(${short.join(", ")})`;
}

// A child that is a string goes in as text, never as markup.
function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
}

// Scrolls a list only if the row is out of sight, and never the page.
function keepInView(list, row, margin = 0) {
    const top = (row?.offsetTop ?? NaN) - list.scrollTop;
    if (top < margin || top + row?.offsetHeight > list.clientHeight - margin) {
        list.scrollTop += top - list.clientHeight / 3;
    }
}
