// Drives the page that --explore writes, in the browser that $BROWSER names: chromium or firefox.
// `npm test` in apps/explorer runs both.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const require = createRequire(new URL("../../apps/explorer/", import.meta.url));
const { chromium, firefox } = require("playwright-core");

assert.ok(process.env.BACKTRACK_PROGRAM, "set BACKTRACK_PROGRAM to the path of the built program");
const backtrack = resolve(process.env.BACKTRACK_PROGRAM);
const folder = mkdtempSync(join(tmpdir(), "explorer-"));
const file = join(folder, "page.html");

let browser, page, complaints;

before(async () => {
  const find = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
  browser = await (process.env.BROWSER === "firefox"
    ? firefox.launch({
        channel: "moz-firefox",
        executablePath: find("firefox-esr"),
        // Always dark: it lacks the command to emulate a theme, which a later Playwright insists on.
        firefoxUserPrefs: { "layout.css.prefers-color-scheme.content-override": 0 },
      })
    : chromium.launch({
        executablePath: find("chromium"),
        args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
      }));
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

async function openPage(settings) {
  page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...settings });
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => complaints.push(message.text()));
  page.on("request", (request) => {
    if (request.url() !== pathToFileURL(file).href) complaints.push(request.url());
  });
}

beforeEach(async () => {
  complaints = [];
  await openPage();
});

afterEach(async () => {
  await page.close();
  assert.deepEqual(complaints, [], "no request leaves the page, and the console stays empty");
});

async function explore(words, { program = backtrack, hash = "" } = {}) {
  const list = Array.isArray(words) ? words : words.split(" ");
  execFileSync(program, [...list, "--explore", file], { stdio: "ignore", cwd: folder });
  await page.goto("about:blank");
  await page.goto(pathToFileURL(file).href + hash);
}

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

const text = (selector) => page.textContent(selector);
const count = (selector) => page.locator(selector).count();
const counters = () => page.locator("dd").allTextContents();
const transform = () => page.getAttribute("#world", "transform");

/** The file that the key E offers. */
async function exported() {
  await page.evaluate(() => {
    HTMLAnchorElement.prototype.click = () => {};
    URL.createObjectURL = (blob) => ((globalThis.offered = blob), "");
  });
  await press("e");
  return page.evaluate(() => globalThis.offered.text());
}

const labels = () => page.locator("#tree [data-try] > text:not(.aside)").allTextContents();
const step = async () => Number(await page.inputValue("#scrubber"));
writeFileSync(join(folder, "map"), 'WA,NT\nWA,SA\nNT,SA\nSA,"<b>Q"\n');

/** A letter for each square: placed, excluded or none. */
const board = () =>
  page.$$eval("#state .cell", (cells) => cells.map((cell) => cell.classList[1][0]).join(""));

function boardOf(n, columns) {
  return Array.from({ length: n * n }, (_, place) => {
    const [row, column] = [Math.floor(place / n), (place % n) + 1];
    if (columns[row] === column) return "p";
    const attacks = (c, r) => r === row || c === column || Math.abs(r - row) === Math.abs(c - column);
    return columns.some(attacks) ? "e" : "n";
  }).join("");
}

test("the first solution of 8 queens comes at 876 tries, and stepping back restores the board", async () => {
  await explore("queens 8");
  await page.click("#next-solution");
  assert.equal(await text("#narration"), "Solution 1 5 8 6 3 7 2 4");
  assert.deepEqual([await text("#tried"), await text("#nodes")], ["876", "114"]);
  assert.equal(await board(), boardOf(8, [1, 5, 8, 6, 3, 7, 2, 4]));
  assert.equal(await count("#stack li"), 9);
  await page.click("#back");
  assert.equal(await text("#tried"), "875");
  assert.equal(await board(), boardOf(8, [1, 5, 8, 6, 3, 7, 2]));
  await page.click("#start");
  assert.equal(await board(), boardOf(8, []));
});

test("the last step shows the published counters and profile of 8 queens", async () => {
  await explore("queens 8");
  await press("End");
  assert.deepEqual(await counters(), ["15,720", "2,057", "13,664", "644", "2,056", "92"]);
  const profile = await page.locator("#profile .total + span").allTextContents();
  assert.equal(profile.join(" "), "1 8 42 140 344 568 550 312 92");
  // The solutions with the first queen in each column.
  const sizes = await page.locator("#tree .size").allTextContents();
  assert.equal(sizes.map((size) => size.split("★")[1]).join(" "), "4 8 16 18 18 16 8 4");
  await page.click("#tree [data-fold]");
  assert.equal(await count("#tree .size"), 8 - 1 + 6);
  await press("b");
  assert.equal(await text("#sentence"), "8 4 1 3 6 2 7 5");
});

test("keys step into, over and out of subtrees, and each rejection is explained", async () => {
  await explore("queens 4 --first");
  assert.equal(await count("#tree [data-try]"), 27);
  await press("ArrowRight", "ArrowRight");
  assert.equal(
    await text("#narration"),
    "Reject row 2, column 1: attacked by the queen at row 1, column 1",
  );
  assert.equal(await count("#state .pointer"), 3);
  await press("ArrowRight", "ArrowDown");
  assert.match(await text("#narration"), /^Undo row 2, column 3: a dead end/);
  await press("ArrowUp");
  assert.match(await text("#narration"), /^Undo row 1, column 1: every candidate is tried/);
  await press("]");
  assert.equal(await text("#narration"), "Apply row 1, column 2");
  await press("End");
  assert.deepEqual(await counters(), ["26", "9", "18", "2", "4", "1"]);
  await press("[", "p");
  assert.match(await text("#narration"), /^Apply row 3, column 1/);
});

test("a click, the scrubber and the address all move the one cursor", async () => {
  await explore("queens 4", { hash: "#step=4" });
  assert.equal(await text("#narration"), "Apply row 2, column 3");
  await page.click('#tree [data-try="26"]');
  assert.equal(await text("#narration"), "Solution 2 4 1 3");
  await page.waitForURL(/#step=30$/);
  await page.fill("#scrubber", "1");
  assert.equal(await board(), boardOf(4, [1]));
  await page.evaluate(() => (location.hash = "#step=999999"));
  await page.waitForURL(/#step=76$/);
});

test("playing reaches the end of all 348,150 tries of 10 queens, with a small tree on screen", async () => {
  await explore("queens 10 --count");
  await page.fill("#speed", "20");
  await page.click("#play");
  await page.waitForFunction(() => document.querySelector("#tried").textContent === "348,150");
  await press("End");
  assert.equal(await text("#solutions"), "724");
  assert.equal(await text("#notes"), "");
  await page.fill("#scrubber", "200000");
  assert.ok((await count("#tree [data-try]")) <= 101);
});

test("a search past the cap leaves a page under 20 MB that says what it left out", async () => {
  await explore("queens 12 --count");
  assert.ok(statSync(file).size < 20e6);
  await press("End");
  assert.ok((await text("#notes")).includes(`the first ${await text("#tried")} tries`));
});

test("the tree pans, zooms, fits again, and is exported as it is seen", async () => {
  await explore("queens 4 --first");
  await press("End", "f");
  const fitted = await transform();
  await press("+");
  const zoomed = await transform();
  assert.notEqual(zoomed, fitted);
  await page.hover("#tree");
  await page.mouse.down();
  await page.mouse.move(500, 300);
  await page.mouse.up();
  assert.notEqual(await transform(), zoomed);
  await press("f");
  assert.equal(await transform(), fitted);

  const picture = await exported();
  assert.match(picture, /^<svg xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  assert.equal(picture.match(/data-try/g).length, 27);

  await press("+", "+", "+", "+");
  const part = await exported();
  assert.ok(part.match(/data-try/g).length < 27);
  assert.ok(part.includes(`transform="${await transform()}"`));
  for (const words of ["queens 4 (markers)", "Cut: the tree goes on", "dead end"]) {
    assert.ok(part.includes(`">${words}`), words);
  }
});

test("items stay plain text", async () => {
  const items = ["</script>", "<!--<script>", "<b>", '"', "a&b", "=1+1", "皇后"];
  await explore(["permutations", JSON.stringify(items), "--first"]);
  await press("End");
  assert.deepEqual(await page.locator("#stack .move").allTextContents(), ["start", ...items]);
  assert.equal(await text("#state"), `[${items.join(" ")}]`);
  assert.equal(await count("b"), 0);
  assert.equal(await count("script"), 2);
});

test("a problem without labels, reasons or a view shows its moves", async () => {
  await explore("6", { program: join(dirname(backtrack), "prime_ring") });
  await press("n");
  assert.equal(await text("#state"), "4 → 3 → 2 → 5 → 6");
});

test("the page follows the dark theme and fits a phone", async () => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 360, height: 740 });
  await explore("queens 8 --first");
  await press("End");
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
  const scheme = () => page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
  assert.equal(await scheme(), "dark");
  await page.click("#theme");
  assert.equal(await scheme(), "light");
});

test("rejected tries can be hidden, and are then stepped past", async () => {
  await explore("queens 4 --first");
  await press("r", "ArrowRight", "ArrowRight");
  assert.equal(await text("#narration"), "Apply row 2, column 3");
  assert.equal(await count("#tree [data-try]"), 9);
  await explore("queens 4 --first --hide-rejected");
  assert.equal(await count("#tree [data-try]"), 9);
});

test("a subtree opens and closes by a click, by its handle's Enter, and by O", async () => {
  await explore("queens 6");
  await press("End");
  const closed = await count("#tree [data-try]");
  await page.click('[data-fold="1"]');
  assert.equal(await count("#tree [data-try]"), closed + 6);
  await page.click('[data-fold="1"]');
  assert.equal(await count("#tree [data-try]"), closed);
  await page.focus('[data-fold="1"]');
  await press("Enter");
  assert.equal(await count("#tree [data-try]"), closed + 6);
  await press("Enter", "o");
  assert.equal(await count("#tree [data-try]"), closed + 6);
  await press("o");
  assert.equal(await count("#tree [data-try]"), closed);
});

test("a focused slider keeps its keys, an address may have commas, and the keys start at the top", async () => {
  await explore("queens 8", { hash: "#step=9,000" });
  assert.equal(await step(), 9000);
  await page.focus("#scrubber");
  await press("ArrowUp", "ArrowUp", "ArrowDown");
  assert.equal(await step(), 9001);
  await page.focus("#speed");
  await press("Home");
  assert.deepEqual([await step(), await page.inputValue("#speed")], [9001, "-1"]);
  await page.setViewportSize({ width: 1280, height: 520 });
  await press("?");
  const scroll = await page.$eval("#keys", (keys) => [keys.scrollTop, keys.scrollHeight > keys.clientHeight]);
  assert.deepEqual(scroll, [0, true]);
});

test("during play the address keeps up, and a click on the stack counts", async () => {
  await explore("queens 9");
  await page.fill("#speed", "7");
  await page.click("#play");
  await page.waitForFunction(() => /^#step=[1-9]\d\d/.test(location.hash));
  assert.equal(await text("#play"), "Pause");
  const { x, y } = await page.locator("#stack").boundingBox();
  await page.mouse.click(x + 30, y + 6, { delay: 150 });
  assert.deepEqual([await text("#play"), await step()], ["Play", 0]);
});

test("a symmetry cut, a dead end of permute and a jump each give their reason", async () => {
  await explore("queens 4 --unique --inference forward");
  assert.match(await text("#reasons"), /mirror image.*row1 loses/);
  assert.equal(await count("#state .blocked"), 0);
  await explore("queens 4 --unique");
  await press("End");
  assert.match(await text("#narration"), /^Reject row 1, column 4: by symmetry/);
  assert.equal(await count("#state .blocked"), 0);
  await explore("queens 4 --strategy permute", { hash: "#step=4" });
  assert.match(await text("#narration"), /^Dead end .* is attacked by the queen at row 1, column 1/);
  await explore("queens 6 --first --backtracking conflict", { hash: "#step=23" });
  assert.match(await text("#narration"), /^Jump back to row 4, column 2: .*\{1, 2, 3, 4\}/);
});

test("a screen reader gets the board and the end, and the title names the options", async () => {
  await explore("queens 4 --first --strategy csp --inference forward");
  assert.equal(await page.title(), "queens 4 --inference forward (csp)");
  await explore("queens 4 --first");
  assert.equal(await text("#ending"), "");
  await press("End");
  assert.match(await page.getAttribute("#state svg", "aria-label"), /^row 1, column 2: queen chosen; row 2, column 4/);
  assert.equal(await text("[role=status]"), "Solution 2 4 1 3. The search has ended, with 1 solution.");
});

test("on a phone each control fits a fingertip, and on its side the state and the tree are in sight", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  await explore("queens 8 --first");
  const tooSmall = () =>
    page.$$eval("button, [type=range], #tree-panel label, #stack li", (all) =>
      all
        .filter((one) => one.offsetWidth > 0 && (Math.min(one.offsetWidth, one.offsetHeight) < 44 || one.scrollWidth > one.offsetWidth))
        .map((one) => one.id),
    );
  assert.deepEqual(await tooSmall(), []);
  await page.setViewportSize({ width: 740, height: 360 });
  assert.deepEqual(await tooSmall(), []);
  const footer = await page.locator("footer").boundingBox();
  for (const panel of ["#state", "#tree"]) {
    const { y, height } = await page.locator(panel).boundingBox();
    assert.ok(height > 180 && y + height <= footer.y, panel);
  }
});

test("a graph shows its colors by number too, and what inference removes and why", async () => {
  await explore("coloring map --colors 3 --inference forward", { hash: "#step=1" });
  assert.equal(await page.getAttribute("#state svg", "aria-label"), "WA color 1; NT {2,3}; SA {2,3}; <b>Q {1..3}");
  assert.deepEqual(await page.locator("#reasons li").allTextContents(), ["a WA ≠ NT: NT loses 1", "b WA ≠ SA: SA loses 1"]);
  assert.equal(await count("#state .loss"), 2);
  assert.equal(await count("#state b"), 0);
  await explore("hamiltonian map --path");
  await press("n");
  assert.equal((await page.getAttribute("#state .edge.placed", "d")).match(/M/g).length, 3);
});

test("the knapsack shows its load and its bounds, Sudoku its deductions, and the knight its path", async () => {
  writeFileSync(join(folder, "items"), "2 5\n4.5 3\n5 4\n");
  await explore("knapsack items", { hash: "#step=1" });
  assert.deepEqual(await page.locator("#gauges label").allTextContents(), ["load 3 of 5", "value 4.5 of at most 7"]);
  assert.deepEqual(await page.locator("#tree .bound").allTextContents(), ["7", "7"]);
  await explore("sudoku 1..4..1..3..4..3");
  assert.match(await page.getAttribute("#state svg", "aria-label"), /row 1, column 3: 2 3;/);
  await press("End");
  assert.equal(await count("#state .deduced"), 10);
  await explore("sudoku ..3.1.56.32..542.32.645..12.45.4.1..");
  assert.match(await page.getAttribute("#state .box-rule", "d"), /ZM0 80H240M0 160H240M120 0V240$/);
  await explore("knights-tour 5 --first", { hash: "#step=3" });
  assert.equal(await text("#state .current"), "♞");
  assert.equal((await page.getAttribute("#state .edge", "d")).match(/M/g).length, 2);
});

// What the pictures say is true.

writeFileSync(join(folder, "tiles"), "4 1 3\n7 2 6\n0 5 8\n");
writeFileSync(join(folder, "scrambled"), "2 1 3\n5 4 0\n");
writeFileSync(join(folder, "bag"), "4 16\n40 2\n30 5\n50 10\n10 5\n");
writeFileSync(join(folder, "australia"), "WA,NT\nWA,SA\nNT,SA\nNT,Q\nSA,Q\nSA,NSW\nSA,V\nQ,NSW\nNSW,V\n");

const items = (list) => page.locator(`${list} li`).allTextContents();

/** Steps forward to the first step whose sentence matches. */
async function stepTo(pattern) {
  const isFound = await page.evaluate((source) => {
    const [narration, forward] = ["narration", "forward"].map((id) => document.getElementById(id));
    do forward.click();
    while (!new RegExp(source).test(narration.textContent) && forward.getAttribute("aria-disabled") === "false");
    return new RegExp(source).test(narration.textContent);
  }, pattern.source);
  assert.ok(isFound, `no step says ${pattern}`);
}

const boxes = (selector) => page.$$eval(selector, (all) => all.map((one) => one.getBoundingClientRect().toJSON()));
/** Without the halo around a text, which Firefox counts as part of it. */
const letterBoxes = (selector) =>
  page.$$eval(selector, (all) =>
    all.map((one) => {
      const [box, { a, e, f }] = [one.getBBox(), one.getScreenCTM()];
      return new DOMRect(a * box.x + e, a * box.y + f, a * box.width, a * box.height).toJSON();
    }),
  );
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const contains = (outer, inner) =>
  outer.left <= inner.left + 1 && inner.right <= outer.right + 1 && outer.top <= inner.top + 1 && inner.bottom <= outer.bottom + 1;

test("the counters and the profile at the last step are those of --stats, in every order", async () => {
  const searches = [
    ...["depth-first", "best-first", "breadth-first", "beam", "discrepancy"].map((order) => `knapsack bag --order ${order}`),
    "sliding-puzzle scrambled --strategy manhattan",
    "sliding-puzzle scrambled --order best-first",
    "queens 5 --order breadth-first",
    "queens 8 --first --order restarts",
    "parentheses 4 --count",
    "parentheses 4 --sample 2",
  ];
  for (const search of searches) {
    await explore(`${search} --stats-file stats.json`);
    await press("End");
    const { tried, nodes, deadEnds, solutions, profile } = JSON.parse(readFileSync(join(folder, "stats.json"), "utf8"));
    const shown = await page.locator("#tried, #nodes, #dead-ends, #solutions").allTextContents();
    assert.deepEqual(shown.map((count) => Number(count.replaceAll(",", ""))), [tried, nodes, deadEnds, solutions], search);
    if (profile.length > 14) continue; // then a bar stands for several depths
    assert.deepEqual((await page.locator("#profile .total + span").allTextContents()).map(Number), profile, search);
  }
});

// The example of Neapolitan and Naimipour, Foundations of Algorithms, chapter 6.
test("best-first search is one tree, with its bounds, its order of expansion, its queue and its discards", async () => {
  await explore("knapsack bag --order best-first");
  await stepTo(/^Expand try 1, take item 1 \(bound 115\)/);
  await stepTo(/^Queue leave item 2/);
  assert.deepEqual(await items("#queue"), ["try 3take item 2115", "try 4leave item 298", "try 2leave item 182"]);
  await stepTo(/^Discard/);
  assert.match(await text("#sentence"), /cannot beat the best value so far, \d+$/);
  await press("End");
  assert.deepEqual(await items("#queue"), []);
  assert.ok((await items("#discarded")).includes("try 2leave item 182"));
  assert.equal(await count("#tree [data-try]"), Number(await text("#tried")) + 1);
  assert.deepEqual((await page.locator("#tree .turn").allTextContents()).slice(0, 3), ["#1", "#2", "#3"]);
  assert.match(await text("#best"), /^The optimum: value 90/);

  // The state of a node is its own, though the search came to it from elsewhere.
  await press("Home");
  await stepTo(/^Expand try 4/);
  await stepTo(/^Queue take item 3/);
  assert.deepEqual(await page.locator("#stack .move").allTextContents(), ["start", "take item 1", "leave item 2", "take item 3"]);
  assert.equal(await text("#gauges label"), "load 12 of 16");
  assert.equal(await board(), "ppeeppnn");
});

test("a subtree in which a node waits is not collapsed as finished", async () => {
  await explore("sliding-puzzle scrambled --order best-first");
  await stepTo(/^Expand try 4/);
  assert.ok(await page.isChecked("#collapse"));
  assert.deepEqual([await count("#tree .waiting"), await count("#queue li")], [3, 3]);
});

test("a beam says its width, and what it has no room for", async () => {
  await explore("knapsack bag --order beam");
  await stepTo(/^Discard .*the beam keeps only the best node of this depth/);
  assert.equal(await text("#round"), "This is round 1, width 1.");
});

test("the distances of five cities are clear of each other, and one-way roads have arrows", async () => {
  const table = (distance) => [1, 2, 3, 4, 5].map((a) => [1, 2, 3, 4, 5].map((b) => (a === b ? 0 : distance(a, b))).join(" ")).join("\n");
  for (const [distance, roads, arrows] of [[(a, b) => 100 + a * b, 10, 0], [(a, b) => 100 + 7 * a + b, 20, 20]]) {
    writeFileSync(join(folder, "roads"), table(distance));
    await explore("tsp roads", { hash: "#step=2" });
    const texts = await letterBoxes("#state .length");
    assert.equal(texts.length, roads);
    const [[panel], [figure]] = [await boxes("#state"), await boxes("#state svg")];
    assert.ok(arrows > 0 || contains(panel, figure), "the whole map is in sight");
    const all = [...texts, ...(await boxes("#state .vertex rect"))];
    assert.deepEqual(all.filter((one) => all.some((other) => other !== one && overlap(one, other))), []);
    const heads = await page.$$eval("#state .head", (paths) => paths.map((path) => path.getAttribute("d")).join(""));
    assert.equal(heads.split("Z").length - 1, arrows);
  }
  writeFileSync(join(folder, "ring"), "a b\nb c\nc a\n");
  await explore("hamiltonian ring --edges directed");
  assert.equal((await page.getAttribute("#state .head", "d")).match(/Z/g).length, 3);
});

// Each step says why.

test("A* and IDA* show f = g + h, the threshold and the goal", async () => {
  await explore("sliding-puzzle scrambled --strategy manhattan");
  assert.match(await page.getAttribute("#goal svg", "aria-label"), /^row 1, column 1: 1.*row 2, column 2: 5/);
  await stepTo(/^Prune/);
  assert.match(await text("#sentence"), /\(f = g \+ h = \d+ \+ \d+ = \d+\): .* passes the threshold 4$/);
  assert.equal(await text("#round"), "This is round 1, threshold 4 moves.");
  await explore("sliding-puzzle tiles --order best-first");
  await stepTo(/^Queue/);
  assert.match(await text("#queue li b"), /^1\+\d=\d$/);
});

test("branch and bound shows the best so far, whether that is the optimum, and a rounded bound", async () => {
  writeFileSync(join(folder, "three"), "3 50\n60 10\n100 20\n125 30\n");
  await explore("knapsack three");
  assert.match(await text("#sentence"), /bound 243, rounded down from 160 \+ 20\/30 of 125/);
  assert.equal(await text("#best"), "No solution so far.");
  await press("n");
  assert.equal(await text("#best"), "Best so far: value 160, from try 4. A better one will come.");
  await press("End");
  assert.match(await text("#best"), /^The optimum: value 225/);
  await explore("knapsack bag --limit 1");
  await press("End");
  assert.doesNotMatch(await text("#best"), /^The optimum/);
});

test("the moves that a round leaves applied count as no undos, as in the trace", async () => {
  writeFileSync(join(folder, "most.fzn"), "var 1..3: x; var 1..3: y; constraint int_ne(x, y); solve maximize y;");
  const words = ["flatzinc", "most.fzn"];
  const trace = execFileSync(backtrack, [...words, "--trace"], { cwd: folder, encoding: "utf8", stdio: "pipe" });
  assert.match(trace, /solution.*\nround 2/);
  await explore(words);
  await press("End");
  assert.equal(await text("#undos"), `${trace.split(" undo ").length - 1}`);
});

test("the knight shows the onward jumps of the squares that it chooses among", async () => {
  await explore("knights-tour 5 --first --from 1,1", { hash: "#step=1" });
  assert.deepEqual(await page.locator("#state .cell.none text").allTextContents(), ["(5)", "(5)"]);
  await press("ArrowRight");
  assert.equal(await text("#sentence"), "row 2, column 3 (5 onward jumps, against 5)");
  await explore("knights-tour 6x8 --closed --first", { hash: "#step=10" });
  assert.equal(await text("#sentence"), "row 4, column 3 (6 onward jumps; row 3, column 2 is kept for the end)");
});

test("a hit names its key and the earlier node, which one can go to", async () => {
  await explore("parentheses 3 --count");
  await stepTo(/^Hit/);
  const [, number] = /try (\d+) has the same key \(.+\), and \d+ solutions? below it$/.exec(await text("#sentence"));
  const opened = async () => [...(await text("#state"))].sort().join("");
  const here = await opened();
  await page.click("#earlier");
  assert.deepEqual([await text("#tried"), await opened()], [number, here]);
  assert.ok(await page.isHidden("#earlier"));
});

test("a dominated node sets its cost and resources against those of the node that dominates it", async () => {
  const cities = fileURLToPath(new URL("../fixtures/time-windows/20-cities.txt", import.meta.url));
  await explore([cities, "--order", "beam"], { program: join(dirname(backtrack), "time_windows") });
  await stepTo(/^Discard .* has the same key/);
  const comparison = /: try (\d+) has .*: cost (\d+), resources (\d+) there, cost (\d+), resources (\d+) here$/;
  const [, number, ...amounts] = comparison.exec((await text("#sentence")).replaceAll(/(?<=\d),(?=\d)/g, "")).map(Number);
  assert.ok(amounts[0] <= amounts[2] && amounts[1] <= amounts[3]);
  await press("g");
  assert.equal(Number((await text("#tried")).replaceAll(",", "")), number);
});

test("a jump marks its conflict set on the board", async () => {
  await explore("queens 6 --first --backtracking conflict", { hash: "#step=23" });
  assert.deepEqual(await page.locator("#state .badge.jump").allTextContents(), ["1", "2", "3", "4"]);
  assert.equal(await count("#state .pointer.jump"), 4);
});

test("every reason is listed and marked, and AC-3 shows its queue", async () => {
  writeFileSync(join(folder, "star"), Array.from({ length: 40 }, (_, leaf) => `hub,v${leaf}\n`).join(""));
  await explore("coloring star --colors 2 --first --inference forward --variable-order input", { hash: "#step=1" });
  const keys = await page.locator("#reasons b").allTextContents();
  assert.deepEqual([new Set(keys).size, keys.at(-1), await count("#state .loss")], [40, "an", 40]);
  writeFileSync(join(folder, "line"), "a b\nb c\n");
  await explore("coloring line --colors 2 --first --inference ac3");
  assert.equal((await items("#reasons"))[0], " revise (a, b): no change; queue: (b, a) (b, c) (c, b)");
  await press("ArrowRight");
  assert.deepEqual(await items("#reasons"), ["a revise (b, a): b loses 1; queue: (c, b)", "b revise (c, b): c loses 2; queue: empty"]);
});

// Names can be read.

const smallestLetters = (selector) =>
  page.$$eval(selector, (all) => Math.min(...all.map((one) => parseFloat(getComputedStyle(one).fontSize) * one.getScreenCTM().a)));

test("long and Chinese names are whole and large enough, in the tree and in the state", async () => {
  const names = ["一", "二", "三", "四", "五", "六"].map((number) => `中华人民共和国北京市海淀区中关村南大街科技园区${number}号`);
  names.push("Introduction to Algorithms and Data Structures I", "Introduction to Algorithms and Data Structures II");
  writeFileSync(join(folder, "long"), names.map((name, i) => `${name},${names[(i + 1) % names.length]}\n`).join(""));
  await explore("hamiltonian long --strategy plain");
  await press("n");
  assert.deepEqual(await page.locator("#state .vertex > text:first-of-type").allTextContents(), names);
  assert.deepEqual(new Set(await labels()), new Set(["start", ...names]));
  for (const part of ["#state", "#tree"]) assert.ok((await smallestLetters(`${part} text`)) >= 10.9 * (part === "#tree" ? 13 / 15 : 1), part);
});

test("the cross of a rejection leaves the name free, and a color that stays is not renamed", async () => {
  await explore("coloring australia --colors 3");
  await stepTo(/^Reject/);
  const [cross] = await boxes("#state .badge circle");
  assert.deepEqual((await boxes("#state .vertex > text:first-of-type")).filter((name) => overlap(name, cross)), []);
  await stepTo(/^Apply keep color 1$/);
});

test("an emptied domain stands out from its ground", async () => {
  await explore("queens 4 --first --strategy csp --inference forward");
  await stepTo(/^Dead end/);
  const [ground, ink] = await page.$eval("#state .cell.conflict", (cell) =>
    ["rect", "text"].map((tag) => getComputedStyle(cell.querySelector(tag)).fill.match(/\d+/g).map(Number)),
  );
  const light = (color) => 0.05 + [0.2126, 0.7152, 0.0722].reduce((sum, weight, i) => sum + weight * (color[i] / 255) ** 2.2, 0);
  assert.ok(Math.max(light(ground) / light(ink), light(ink) / light(ground)) > 4.5);
  assert.equal(await count("#state .cell.conflict path"), 4);
});

// The controls.

test("the slider keeps its size from the first step to the last", async () => {
  await explore("queens 8");
  const [before] = await boxes("#scrubber");
  await press("End");
  assert.deepEqual(await boxes("#scrubber"), [before]);
});

test("a dead end that is closed can be opened again, and a node stays put when it opens", async () => {
  await explore("queens 4 --first");
  await press("End");
  const place = async (id) => (await boxes(`#tree [data-try="${id}"] > .shape`)).map(({ left, right, top }) => [(left + right) / 2, top].map(Math.round))[0];
  for (const id of [4, 1]) {
    const before = await place(id);
    await page.click(`[data-fold="${id}"]`);
    assert.ok((await count("#tree [data-try]")) < 27);
    await page.click(`[data-fold="${id}"]`);
    assert.equal(await count("#tree [data-try]"), 27);
    assert.deepEqual(await place(id), before);
  }
  await explore("queens 8");
  await press("End");
  const [before] = await boxes('#tree [data-try="1"] > text');
  await page.click('[data-fold="1"]');
  const [after] = await boxes('#tree [data-try="1"] > text');
  assert.ok(Math.hypot(after.x - before.x, after.y - before.y) < 1);
});

test("without Collapse as many subtrees open as fit, though none fits whole", async () => {
  await explore("queens 8");
  await press("End");
  await page.uncheck("#collapse");
  const shown = await count("#tree [data-try]");
  assert.ok(shown > 900 && shown <= 1001, `${shown}`);
});

test("Space plays after a click on a handle", async () => {
  await explore("queens 6", { hash: "#step=400" });
  await page.click('[data-fold="1"]');
  await press("Space");
  assert.equal(await text("#play"), "Pause");
  assert.equal(await page.getAttribute('[data-fold="1"]', "aria-label"), "Close 1");
});

test("the handle that Tab reaches is in sight", async () => {
  await explore("queens 6", { hash: "#step=99999&collapse=0" });
  await page.focus("#export");
  for (let handle = 0; handle < 12; handle++) {
    await press("Tab");
    const [[frame], [focused]] = [await boxes("#tree"), await boxes("[data-fold]:focus")];
    assert.ok(contains(frame, focused), `handle ${handle}`);
  }
});

test("on a low screen the speed, the step and the legend can be reached", async () => {
  await explore("queens 6");
  for (const [width, height] of [[740, 360], [910, 430], [853, 530], [360, 740]]) {
    await page.setViewportSize({ width, height });
    for (const part of ["#speed", "#position", "#legend", "#export"]) {
      const isOnTop = await page.$eval(part, (element) => {
        element.scrollIntoView({ block: "center" });
        const box = element.getBoundingClientRect();
        return box.width > 0 && element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
      });
      assert.ok(isOnTop, `${part} at ${width} by ${height}`);
    }
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
  }
});

test("a finger can hit a handle, and a drag up or down is the tree's", async () => {
  await page.close();
  const isChromium = process.env.BROWSER !== "firefox"; // only it can be made to send touches
  await openPage({ viewport: { width: 360, height: 740 }, hasTouch: isChromium });
  await explore("queens 8", { hash: "#step=99999" });
  assert.deepEqual((await boxes("#tree .target")).filter(({ width, height }) => Math.min(width, height) < 43.9), []);
  assert.equal(await page.$eval("#tree", (tree) => getComputedStyle(tree).touchAction), "none");
  if (!isChromium) return;

  await page.$eval("#tree", (tree) => tree.scrollIntoView({ block: "center" }));
  const [{ x, y }] = await boxes("#tree");
  const [before] = await boxes("#world");
  const session = await page.context().newCDPSession(page);
  for (const [type, down] of [["touchStart", 20], ["touchMove", 50], ["touchMove", 80]]) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + 20, y: y + down }] });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.equal(Math.round((await boxes("#world"))[0].y - before.y), 60);
  await page.tap('#tree [data-fold][aria-label="Open 4"]');
  assert.equal(await count('[aria-label="Close 4"]'), 1);
});

test("a link brings back the settings, the folds and the view", async () => {
  await explore("queens 6", { hash: "#step=400" });
  await page.click('[data-fold="1"]');
  await press("r", "t", "+", "Shift+ArrowLeft", ">");
  await page.waitForURL(/speed=3/);
  const picture = async () => [
    await labels(),
    (await boxes("#world")).map(({ x, y, width }) => [x, y, width]).flat(),
    await page.evaluate(() => [document.documentElement.className, document.getElementById("speed").value]),
  ];
  const [[names, place, settings], link] = [await picture(), await page.evaluate(() => location.href)];
  await page.goto("about:blank");
  await page.goto(link);
  const again = await picture();
  assert.deepEqual([again[0], again[2]], [names, settings]);
  assert.ok(again[1].every((value, i) => Math.abs(value - place[i]) < 1), `${again[1]} for ${place}`);
});

test("a screen reader gets a step in one piece, and the solutions during play", async () => {
  await explore("queens 4");
  assert.equal(await count("[aria-live], [role=status]"), 1);
  await page.$eval("[role=status]", (status) => {
    globalThis.heard = [];
    new MutationObserver((changes) => changes.forEach(() => globalThis.heard.push(status.textContent))).observe(status, { childList: true, subtree: true });
  });
  await press("ArrowRight");
  assert.deepEqual(await page.evaluate(() => globalThis.heard), ["Apply row 1, column 1"]);
  await page.fill("#speed", "5");
  await page.click("#play");
  await page.waitForFunction(() => globalThis.heard.at(-1).includes("has ended"));
  assert.deepEqual((await page.evaluate(() => globalThis.heard)).slice(1, -1), ["Solution 2 4 1 3", "Solution 3 1 4 2"]);
});

test("an exported tree gives each shape a plain color, which a drawing program needs", async () => {
  await explore("queens 6", { hash: "#step=400" });
  const picture = await exported();
  const shapes = picture.match(/<(path|rect|text)\b[^>]*>/g);
  assert.deepEqual(shapes.filter((shape) => !/ fill="(none|rgb\(\d+, \d+, \d+\))"/.test(shape)), []);
  assert.doesNotMatch(picture, /rgba|transparent|var\(/);
});
