// Searches the sections of the pages, and the names in Doxygen's own index.
/* global lunr, sections, window, location, URLSearchParams, DOMParser */
"use strict";

const WORD = /[\p{L}\d_]+/gu;

// A script element is the only way to read a file in a site that is opened from disk.
function load(file) {
    return new Promise((onload, onerror) => {
        const script = document.createElement("script");
        document.head.append(Object.assign(script, { src: file, onload, onerror }));
    });
}

// Doxygen keeps a file for each first letter. Gives one entry for each name, with all its steps.
async function namesInTheCode() {
    const steps = new Map();
    await load("search/searchdata.js");
    for (let letter = 0; letter < window.indexSectionsWithContent[0].length; ++letter) {
        await load(`search/all_${letter.toString(16)}.js`);
        for (const [, [name, ...places]] of window.searchData) {
            for (const [address, , scope] of places) {
                const step = /^\.\.\/[a-z_]+?step(\d\d)/.exec(address)?.[1];
                if (step) {
                    const title = qualified(plain(scope), plain(name));
                    steps.set(title, { [step]: address.replace("../", ""), ...steps.get(title) });
                }
            }
        }
    }
    return Array.from(steps, ([title, addresses]) => ({ title, addresses }));
}

// A template's parameters are left out, so that Task and Task<T> are one name.
function plain(html) {
    const text = new DOMParser().parseFromString(html, "text/html").body.textContent;
    return text.replace(/< .*? >/g, "");
}

// Doxygen's scope has the name itself at its end only if the name occurs more than once.
function qualified(scope, name) {
    const parts = scope.replace(/^step\d\d|\(.*/g, "").split("::").filter(Boolean);
    return (parts.at(-1) === name ? parts : [...parts, name]).join("::");
}

function wordsOf(text) {
    return text.toLowerCase().match(WORD) ?? [];
}

const stems = new Map(); // Most words occur many times.

function stem(word) {
    if (!stems.has(word)) stems.set(word, lunr.stemmer(new lunr.Token(word)).toString());
    return stems.get(word);
}

function stemsOf(text = "") {
    return wordsOf(text).map(stem);
}

// The stems of the words that say something. `while` alone does, since it is a keyword.
function termsOf(query) {
    const words = wordsOf(query);
    const telling = words.filter((word) => lunr.stopWordFilter(word));
    return (telling.length ? telling : words).map(stem);
}

function indexOf(entries) {
    return lunr(function () {
        this.pipeline.reset();
        this.searchPipeline.reset();
        this.field("title", { boost: 10, extractor: (entry) => stemsOf(entry.title) });
        this.field("file", { extractor: (entry) => stemsOf(entry.file?.replaceAll("_", " ")) });
        this.field("text", { extractor: (entry) => stemsOf(entry.text) });
        entries.forEach((entry, id) => this.add({ ...entry, id }));
    });
}

// The term itself if a word begins with it, or else the nearest word, for a term that is mistyped.
function corrected(index, term) {
    if (index.query((query) => query.term(`${term}*`)).length) return term;
    const near = (editDistance) => index.query((query) => query.term(term, { editDistance }))[0];
    const hit = (term.length > 3 && near(1)) || (term.length > 6 && near(2));
    return hit ? Object.keys(hit.matchData.metadata)[0] : term;
}

// Every term has to begin a word of the entry. First comes what has the query as its name, then
// what defines it in bold, then the other sections, then the other names.
function find(entries, index, query, terms) {
    const hits = index.query((search) => {
        search.term(terms, { boost: 10 }); // A whole word counts for more than the start of one.
        search.term(terms.map((term) => `${term}*`), { presence: lunr.Query.presence.REQUIRED });
    });
    const isQuery = (name) => `${termsOf(name)}` === `${terms}`;
    const rank = ({ title, defines, addresses }) => {
        const names = addresses ? [title, title.split("::").at(-1)] : [title];
        if (names.some((name) => `${wordsOf(name)}` === `${wordsOf(query)}`)) return 0;
        return addresses ? 3 : [title, ...defines].some(isQuery) ? 1 : 2;
    };
    return hits.map((hit) => entries[hit.ref]).sort((a, b) => rank(a) - rank(b));
}

// A verdict ends with a line such as: See "Who gets resumed" in docs/lessons/04_nested_bomb.md
function citedBy(query) {
    const inFile = sections.filter(({ file }) => query.includes(file));
    const titled = inFile.filter(({ title }) => query.includes(`"${title}"`));
    return titled.length ? titled : inFile;
}

function element(tag, children, properties = {}) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

function sectionResult({ title, place, address, text }, terms) {
    const words = [...text.matchAll(WORD)];
    const first = words.find(([word]) => stem(word.toLowerCase()).startsWith(terms[0]));
    const start = words.find(({ index }) => first?.index > 60 && index >= first.index - 60)?.index ?? 0;
    const excerpt = `${start ? "…" : ""}${text.slice(start, start + 200)}…`;
    return [
        element("dt", [element("a", [title], { href: address }), title === place ? "" : ` in ${place}`]),
        element("dd", [excerpt]),
    ];
}

function nameResult({ title, addresses }) {
    const link = (step) => [" ", element("a", [step], { href: addresses[step] })];
    const links = Object.keys(addresses).sort().flatMap(link);
    return [element("dt", [element("code", [title])]), element("dd", ["in step", ...links])];
}

function show(found, terms) {
    const summary = terms.length ? `${found.length || "Nothing"} found.` : "Type a word or a name.";
    const result = (entry) => (entry.addresses ? nameResult(entry) : sectionResult(entry, terms));
    document.getElementById("search-summary").textContent = summary;
    document.getElementById("search-results").replaceChildren(...found.flatMap(result));
}

document.addEventListener("DOMContentLoaded", async () => {
    const field = document.querySelector("#search-box input");
    const query = new URLSearchParams(location.search).get("q") ?? "";
    field.value = query;
    const cited = citedBy(query);
    if (cited.length || !wordsOf(query).length) return show(cited, termsOf(query));

    const entries = [...sections, ...(await namesInTheCode())];
    const index = indexOf(entries);
    const terms = termsOf(query).map((term) => corrected(index, term));
    show(find(entries, index, query, terms), terms);
});
