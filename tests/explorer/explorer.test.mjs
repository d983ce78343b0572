// Drives the page that --explore writes, in Chromium. Run by `npm test` in apps/explorer.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { pathToFileURL } from "node:url";

const require = createRequire(new URL("../../apps/explorer/", import.meta.url));
const { chromium } = require("playwright-core");

assert.ok(process.env.BACKTRACK_PROGRAM, "set BACKTRACK_PROGRAM to the path of the built program");
const backtrack = resolve(process.env.BACKTRACK_PROGRAM);
const folder = mkdtempSync(join(tmpdir(), "explorer-"));
const file = join(folder, "page.html");

let browser, page, complaints;

before(async () => {
  browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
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
  execFileSync(program, [...list, "--explore", file], { stdio: "ignore" });
  await page.goto(pathToFileURL(file).href + hash);
}

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

const text = (selector) => page.textContent(selector);
const count = (selector) => page.locator(selector).count();
const counters = () => page.locator("dd").allTextContents();
const transform = () => page.getAttribute("#world", "transform");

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
  await page.click("#tree .size");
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

  const [download] = await Promise.all([page.waitForEvent("download"), press("e")]);
  const picture = readFileSync(await download.path(), "utf8");
  assert.match(picture, /^<svg xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  assert.equal(picture.match(/data-try/g).length, 27);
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
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const scheme = () => page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
  assert.equal(await scheme(), "dark");
  await page.click("#theme");
  assert.equal(await scheme(), "light");
});
