// Runs a Python file in Pyodide, with a folder of this machine as /work.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [work, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${work}/package/pyodide.mjs`).href);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", work);
pyodide.runPython(readFileSync(script, "utf-8"));
