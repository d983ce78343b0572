// Runs the Python handout in JupyterLab, in Chromium. `.ci/run notebook` provides both.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

const require = createRequire(new URL("../../apps/explorer/", import.meta.url));
const { chromium } = require("playwright-core");

const folder = mkdtempSync(join(tmpdir(), "notebook-"));
const complaints = [];
let server, browser, page, origin;

/** Resolves to the address of the server, with its token. */
function startServer() {
  const settings = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"].map((name) => [name, join(folder, name)]);
  const flags = [
    "--no-browser",
    "--ip=127.0.0.1",
    "--expose-app-in-browser",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
  ];
  if (process.getuid?.() === 0) flags.push("--allow-root");
  server = spawn("jupyter-lab", flags, { cwd: folder, env: { ...process.env, ...Object.fromEntries(settings) } });
  return new Promise((resolve, reject) => {
    let log = "";
    server.on("exit", () => reject(new Error(log)));
    server.stderr.on("data", (text) => {
      log += text;
      const address = /http:\/\/127\.0\.0\.1:\d+\/lab\?token=\w+\s/.exec(log);
      if (address) resolve(new URL(address[0]));
    });
  });
}

const command = (name) => page.evaluate((id) => globalThis.jupyterapp.commands.execute(id).then(() => {}), name);
const activeCell = () => page.evaluate(() => globalThis.jupyterapp.shell.currentWidget.content.activeCellIndex);
const cellCount = () => page.evaluate(() => globalThis.jupyterapp.shell.currentWidget.model.cells.length);
const explorer = (title) => page.frameLocator(`iframe[title="${title}"]`);
const stepOf = async (title) => (await explorer(title).locator("#position").textContent()).split(" ")[1];

async function pressIn(title, ...keys) {
  await explorer(title).locator("#title").click();
  for (const key of keys) await page.keyboard.press(key);
}

async function awaitKernel() {
  await page.waitForFunction(
    () => globalThis.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle",
  );
}

before(async () => {
  copyFileSync(new URL("../../apps/python/examples/backtracking.ipynb", import.meta.url), join(folder, "a.ipynb"));
  const address = await startServer();
  origin = address.origin;
  browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
  // It is tall enough for every cell, since JupyterLab draws only those in view.
  page = await browser.newPage({ viewport: { width: 1280, height: 9000 } });
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => {
    if (error.stack?.includes("about:srcdoc")) complaints.push(error.message);
  });
  page.on("request", (request) => {
    if (request.url().startsWith("http") && !request.url().startsWith(origin)) complaints.push(request.url());
  });
  await page.goto(`${origin}/lab/tree/a.ipynb${address.search}`);
  await awaitKernel();
  await command("notebook:run-all-cells");
  await page.getByText("solution: S=9").waitFor();
});

after(async () => {
  await browser?.close();
  if (server.exitCode === null) await new Promise((resolve) => server.on("exit", resolve).kill());
  rmSync(folder, { recursive: true });
});

test("each explorer has its own keys, and leaves the notebook its own", async () => {
  const cells = await cellCount();
  await pressIn("Six queens", "ArrowRight", "ArrowRight", "a", "b");
  await pressIn("Six stairs, with a key", "ArrowRight");
  await sleep(500); // in a file of its own, the page would now change its address
  assert.deepEqual([await stepOf("Six queens"), await stepOf("Six stairs, with a key")], ["2", "1"]);
  assert.equal(await cellCount(), cells);

  await page.locator(".jp-CodeCell .jp-InputPrompt").first().click();
  const active = await activeCell();
  await page.keyboard.press("ArrowDown");
  await page.waitForFunction((at) => globalThis.jupyterapp.shell.currentWidget.content.activeCellIndex > at, active);
  assert.equal(await stepOf("Six queens"), "2");
  if (process.env.BACKTRACK_SCREENSHOT) await page.screenshot({ path: process.env.BACKTRACK_SCREENSHOT });
  assert.deepEqual(complaints, []);
});

test("the pictures survive saving and reopening", async () => {
  await command("docmanager:save");
  await page.reload();
  await awaitKernel();
  await pressIn("Six queens", "ArrowRight");
  assert.equal(await stepOf("Six queens"), "1");
  assert.ok(await page.locator(".jp-RenderedSVG img").evaluate((image) => image.naturalWidth > 100));
  assert.deepEqual(complaints, []);
});
