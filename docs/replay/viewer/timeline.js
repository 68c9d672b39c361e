// A lane for the virtual time and one for each task, with a mark for each stretch of events.
/* global recording, events, last, byId, element, frameLabel, stateClass, keepInView */
/* global taskOf, activeOf, stateOf */
/* exported drawTimeline, showCursor */

const states = ["being created", "running", "suspended", "finishing", "finished", "being destroyed"];
const percent = (index) => `${(100 * index) / events.length}%`;

function lane(name, valueOf, markOf, goTo) {
    const track = element("div", "track");
    const values = events.map(valueOf);
    for (let start = 0, end = 1; start < values.length; start = end++) {
        while (end < values.length && values[end] === values[start]) {
            end++;
        }
        if (values[start] !== undefined) {
            const mark = track.appendChild(markOf(values[start]));
            Object.assign(mark.style, { left: percent(start), width: percent(end - start) });
        }
    }
    track.onclick = (click) => goTo(Math.min(last, Math.floor((click.offsetX / track.clientWidth) * events.length)));
    return [Object.assign(element("span", "", name), { title: name }), track];
}

function taskLane(task, goTo) {
    const mark = (state) => element("i", stateClass(state));
    const [label, track] = lane(frameLabel(task), (event) => stateOf(event, task), mark, goTo);
    label.dataset.task = task;
    return [label, track];
}

// A time that would run into the one before it, or off the end, is left out.
function thinOutTimes(track) {
    const starts = [...track.children].map((mark) => [mark, mark.offsetLeft]);
    const end = track.clientWidth;
    let taken = 0;
    for (const [mark, left] of starts) {
        const right = left + 8 * (mark.textContent.length + 1);
        mark.hidden = left < taken || right > end;
        taken = mark.hidden ? taken : right;
    }
}

function drawTimeline(goTo) {
    byId("legend").replaceChildren(...states.map((state) => element("span", stateClass(state), state)));
    const times = lane("virtual time", (event) => event.seconds, (seconds) => element("span", "", `${seconds}s`), goTo);
    byId("lanes").replaceChildren(...times,
        ...[...recording.coroutines.keys()].filter((task) => taskOf(task) === task).flatMap((task) => taskLane(task, goTo)));
    thinOutTimes(times[1]);
}

function showCursor(index) {
    const lanes = byId("lanes");
    const active = activeOf(events[index].frames);
    lanes.style.setProperty("--cursor", percent(index));
    keepInView(lanes, active && lanes.querySelector(`[data-task="${taskOf(active.number)}"]`), 16);
}
