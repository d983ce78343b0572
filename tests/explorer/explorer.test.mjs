// Drives the page that --explore writes, in the browser that $BROWSER names: chromium or firefox.
// `npm test` in apps/explorer runs both.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { pathToFileURL } from "node:url";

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

beforeEach(async () => {
  page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => complaints.push(message.text()));
  page.on("request", (request) => {
    if (request.url() !== pathToFileURL(file).href) complaints.push(request.url());
  });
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

const labels = () => page.locator("#tree [data-try] > text:not(.bound)").allTextContents();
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

test("long labels keep what tells siblings apart, and short ones stay whole", async () => {
  const long = ["中华人民共和国北京市海淀区中关村一号", "中华人民共和国北京市海淀区中关村二号"];
  await explore(["permutations", JSON.stringify(["New York", "New Jersey", ...long])]);
  await page.check("#collapse");
  const [, ...siblings] = await labels();
  assert.deepEqual(siblings, ["New York", "New Jersey", "中华人…关村一号", "中华人…关村二号"]);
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
  assert.match(await text("#narration"), /^Jump back row 4, column 2: .*\{1, 2, 3, 4\}/);
});

test("a screen reader gets the board and the end, and the title names the options", async () => {
  await explore("queens 4 --first --strategy csp --inference forward");
  assert.equal(await page.title(), "queens 4 --inference forward (csp)");
  await explore("queens 4 --first");
  assert.equal(await text("#ending"), "");
  await press("End");
  assert.match(await page.getAttribute("#state svg", "aria-label"), /^row 1, column 2: queen chosen; row 2, column 4/);
  assert.equal(await text("[role=status]"), "The search has ended, with 1 solution.");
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
