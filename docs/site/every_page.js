// Does what Doxygen has no option for.
/* global window, NodeFilter */
"use strict";

// Inside code, it may link a name to its namesake in another step.
for (const link of document.querySelectorAll("div.fragment a.code")) {
    link.replaceWith(link.textContent);
}

// A class's trail begins with the namespace that sources.awk made up. Let that lead to the step.
const trailStart = document.querySelector("#nav-path li");
const step = /^step(\d\d)$/.exec(trailStart?.textContent)?.[1];
if (step) {
    trailStart.innerHTML = `<a href="group__step${step}.html">Step ${step}</a>`;
}

// Doxygen shows that namespace in a few more places, and the space that sources.awk put in <>.
const texts = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
while (texts.nextNode()) {
    const text = texts.currentNode;
    const original = text.data.replace(/step\d\d::|(?<=<) (?=>)/g, "");
    if (original !== text.data) text.data = original;
}

// The footer's links and search box are shown at the top, so the Tab key should meet them first.
document.body.prepend(...document.querySelectorAll("#corner, #search-box"));

// On a reference page the sidebar is written above the lists. A narrow screen wants it below.
document.querySelector("div.contents")?.append(...document.querySelectorAll("#sidebar"));

// A table that is wider than the text takes the margins too. If that is not enough, it is stacked.
function fitTables() {
    for (const box of document.querySelectorAll("div.table")) {
        for (const layout of ["", "wide", "stacked"]) {
            box.dataset.layout = layout;
            if (box.scrollWidth <= box.clientWidth) break;
        }
    }
}

fitTables();
window.addEventListener("resize", fitTables);
