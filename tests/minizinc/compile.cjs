// Compiles models with the MiniZinc of the npm package, which is WebAssembly and sees no real file.
//
//   node compile.cjs SHARE a.mzn b.mzn    writes a.fzn, a.ozn and so on, with SHARE/minizinc
//
// The package's interface for Node wants an installed MiniZinc, so this runs its web worker.
const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

/** Returns a function that hands the worker a message, and resolves to its reply of a type. */
function startWorker() {
  const file = require.resolve("minizinc/minizinc-worker.js");
  let listener;
  let reply;
  const scope = {
    require,
    __dirname: path.dirname(file),
    addEventListener: (_, callback) => (listener = callback),
    postMessage: (message) => reply(message),
  };
  vm.compileFunction(fs.readFileSync(file, "utf8"), Object.keys(scope))(...Object.values(scope));
  return (type, data) =>
    new Promise((resolve) => {
      reply = (message) => message.type === type && resolve(message);
      listener({ data });
    });
}

/** The solver's configuration and library, by their paths in the worker's file system. */
function solverFiles(share) {
  const files = {};
  for (const folder of ["solvers", "backtrack"]) {
    for (const name of fs.readdirSync(path.join(share, "minizinc", folder))) {
      files[`${folder}/${name}`] = fs.readFileSync(path.join(share, "minizinc", folder, name), "utf8");
    }
  }
  return files;
}

async function main(share, ...models) {
  const ask = startWorker();
  await ask("ready", {
    wasmURL: require.resolve("minizinc/minizinc.wasm"),
    dataURL: require.resolve("minizinc/minizinc.data"),
  });
  const solver = solverFiles(share);
  let compiled = 0;
  for (const model of models) {
    const { code, stderr, message, outputFiles } = await ask("exit", {
      args: "--solver solvers/backtrack.msc --compile --output-mode dzn model.mzn".split(" "),
      files: { ...solver, "model.mzn": fs.readFileSync(model, "utf8") },
      outputFiles: ["model.fzn", "model.ozn"],
    });
    if (stderr ?? message) console.error(`${model}: ${stderr ?? message}`);
    if (code !== 0) continue;
    for (const kind of ["fzn", "ozn"]) {
      fs.writeFileSync(model.replace(/mzn$/, kind), outputFiles[`model.${kind}`]);
    }
    ++compiled;
  }
  process.exitCode = compiled === models.length ? 0 : 1;
}

process.exitCode = 1; // if the worker never replies
main(...process.argv.slice(2));
