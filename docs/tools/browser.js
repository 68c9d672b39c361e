// What browser.py can ask about a page. Each question takes the page's document.
/* global setTimeout, getComputedStyle */
/* exported ask, questions */
"use strict";

const brush = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

// As WCAG defines it, for colours that are painted one over another on white.
function luminance(colours) {
    for (const colour of ["white", ...colours]) {
        brush.fillStyle = colour;
        brush.fillRect(0, 0, 1, 1);
    }
    const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = [...brush.getImageData(0, 0, 1, 1).data].map((byte) => linear(byte / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(element) {
    const behind = [];
    for (let at = element; at; at = at.parentElement) behind.unshift(getComputedStyle(at).backgroundColor);
    const both = [luminance(behind), luminance([...behind, getComputedStyle(element).color])];
    return (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05);
}

function shown(page, selector) {
    return [...page.querySelectorAll(selector)].filter((element) => element.checkVisibility());
}

const questions = {
    text: (page) => `${page.title}\n${page.body.innerText}`,

    tabStops: (page) => shown(page, "a[href], input, summary").map((stop) => stop.name || stop.innerText),

    // The page itself, and the tables, that have to be scrolled sideways.
    clipped(page) {
        for (const fold of page.querySelectorAll("details")) fold.open = true;
        return shown(page, "html, div.table, div.table :is(table, tbody)")
            .filter((box) => box.scrollWidth > box.clientWidth || box.getBoundingClientRect().left < 0)
            .map((box) => box.innerText.slice(0, 60));
    },

    faintText: (page) =>
        shown(page, "a[href], .listing span")
            .filter((element) => element.innerText.trim() && contrast(element) < 4.5)
            .map((element) => `${element.innerText}: ${contrast(element).toFixed(1)}`),

    async searchResults(page) {
        while (!page.getElementById("search-summary").textContent) {
            await new Promise((resolve) => setTimeout(resolve, 50));
        }
        return shown(page, "#search-results dd").map((excerpt) => ({
            address: (excerpt.querySelector("a") ?? excerpt.previousSibling.firstChild).getAttribute("href"),
            excerpt: excerpt.textContent,
        }));
    },
};

async function ask(question, addresses, width) {
    const answers = [];
    for (const src of addresses) {
        const frame = Object.assign(document.createElement("iframe"), { src, width, height: 900 });
        await new Promise((onload) => document.body.append(Object.assign(frame, { onload })));
        answers.push(await question(frame.contentDocument));
        frame.remove();
    }
    document.body.textContent = JSON.stringify(answers);
}
