// The variables of a frame or of a call.
/* global element, redraw */
/* exported variableRows */

const longestValue = 60;
const openedValues = new Set();

function valueText(value, key) {
    if (value.length <= longestValue) {
        return [element("b", "", value)];
    }
    const isOpen = openedValues.has(key);
    const button = element("button", "more", isOpen ? "less" : "…");
    button.title = isOpen ? "Cut it short" : "Show all of it";
    button.onclick = (click) => {
        click.stopPropagation();
        openedValues[isOpen ? "delete" : "add"](key);
        redraw();
    };
    return [element("b", "", isOpen ? value : value.slice(0, longestValue)), button];
}

// The members of a promise are left out while they are empty, or they would bury the rest.
function variables(group, owner, now, before) {
    const old = new Map(before?.[group]);
    const isEmpty = ([name, value]) => /^(null|nullopt|false)$/.test(value) && (old.get(name) ?? value) === value;
    return now[group].filter((entry) => group !== "promise" || !isEmpty(entry)).map(([name, value]) => {
        const changed = old.get(name) !== value;
        const was = changed && old.get(name)?.length < 16 ? [element("s", "", old.get(name)), " "] : [];
        return element("span", changed ? "changed" : "", value.startsWith("→") ? `${name} ` : `${name} = `,
            ...was, ...valueText(value, `${owner} ${name}`));
    });
}

// `before` is the same frame or call at the event before.
function variableRows(owner, now, before) {
    const [parameters, locals, promise] = ["parameters", "locals", "promise"].map((group) =>
        variables(group, owner, now, before));
    return [
        element("div", "values", ...parameters, ...locals),
        element("div", "values promise", ...(promise.length ? ["promise:", ...promise] : [])),
    ];
}
