// The source panel.
/* global recording, byId, element, keepInView */
/* exported showSource, lineAt */

const keywords =
    "auto bool break case catch char class concept const constexpr continue decltype default delete do double else " +
    "enum explicit false float for friend if inline int long mutable namespace new noexcept nullptr operator override " +
    "private protected public requires return sizeof static static_assert struct switch template this thread_local " +
    "throw true try typename union unsigned using virtual void while";
const tokens = {
    comment: /\/\/.*|\/\*[^]*?\*\//,
    literal: /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|\b\d[\w.']*/,
    await: /\bco_(?:await|yield|return)\b/,
    keyword: new RegExp(`^#\\w+|\\b(?:${keywords.replaceAll(" ", "|")})\\b`),
    plain: /\w+|[^]/,
};
const anyToken = new RegExp(
    Object.entries(tokens).map(([kind, pattern]) => `(?<${kind}>${pattern.source})`).join("|"),
    "gm",
);

function colouredLines(text) {
    const lines = [element("li", "")];
    for (const match of text.matchAll(anyToken)) {
        const kind = Object.keys(tokens).find((name) => match.groups[name]);
        match[0].split("\n").forEach((piece, index) => {
            if (index > 0) {
                lines.push(element("li", ""));
            }
            lines.at(-1).append(kind === "plain" ? piece : element("span", kind, piece));
        });
    }
    return lines;
}

const lineAt = ({ file, line }) => recording.sources[file].split("\n")[line - 1]?.trim() ?? "";

// Shows a file and marks a line in it. Once main has returned, there is no line.
function showSource(place) {
    const list = byId("source");
    list.querySelector(".current")?.classList.remove("current");
    if (!place.file) {
        return;
    }
    if (byId("file").textContent !== place.file) {
        byId("file").textContent = place.file;
        list.replaceChildren(...colouredLines(recording.sources[place.file]));
    }
    const line = list.children[place.line - 1];
    line?.classList.add("current");
    keepInView(list, line, 40);
}
