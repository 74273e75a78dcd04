/**
 * Starting Python. The first start leaves a snapshot of its memory, with our modules imported, and
 * later ones resume from that in a fraction of the time.
 */
/** @import {PyodideAPI} from "pyodide" */
import { DownloadFailed, download, downloadJson, openCache } from "./downloads.js";
import { SITE } from "./site.js";

const SNAPSHOT = new URL("snapshot", import.meta.url);
const PACKAGE = "tenphases.zip";

/** @param {(share: number) => void} onprogress Of the download, if there is one. */
export async function startPython(onprogress) {
  const cache = await openCache();
  const [files, snapshot] = await Promise.all([downloadAll(onprogress), cache?.match(SNAPSHOT)]);
  if (snapshot) {
    try {
      return await load(files, { _loadSnapshot: snapshot.arrayBuffer() });
    } catch (error) {
      console.warn("The snapshot is unusable, and will be made again.", error);
    }
  }
  const pyodide = await load(files, { _makeSnapshot: true });
  pyodide.runPython(
    `import sys; sys.path.insert(0, "/${PACKAGE}"); import tenphases.pocket.backend`,
  );
  // Not compressed: unpacking it would take a quarter of each start.
  const memory = /** @type {BodyInit} */ (cache && pyodide.makeMemorySnapshot());
  cache?.put(SNAPSHOT, new Response(memory)).catch(() => {});
  return pyodide;
}

/** @param {(share: number) => void} onprogress */
async function downloadAll(onprogress) {
  /** @type {{folder: string, files: Record<string, {size: number, hash: string}>}} */
  const { folder, files: listed } = await downloadJson(new URL("python.json", import.meta.url));
  const runtime = new URL(`${folder}/`, SITE);
  const total = Object.values(listed).reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const files = Object.entries(listed).map(async ([name, expected]) => {
    let counted = 0;
    const url = new URL(name, name === PACKAGE ? import.meta.url : runtime);
    const file = await download(url, expected, (bytes) => {
      counted += bytes;
      done += bytes;
      onprogress(done / total);
    });
    done += expected.size - counted;
    return [name, file];
  });
  /** @type {Record<string, Blob>} */
  const blobs = Object.fromEntries(await Promise.all(files));
  onprogress(1);
  return { runtime, blobs, wasm: compiled(blobs["pyodide.asm.bin"]) };
}

/** @param {Blob} file */
function compiled(file) {
  const wasm = file.stream().pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  const module = WebAssembly.compileStreaming(new Response(wasm, { headers }));
  module.catch(() => {}); // it is awaited later
  return module;
}

/**
 * @param {{runtime: URL, blobs: Record<string, Blob>, wasm: Promise<WebAssembly.Module>}} files
 * @param {object} options
 * @returns {Promise<PyodideAPI>}
 */
async function load({ runtime, blobs, wasm }, options) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) =>
      import(new URL(name, runtime).href).catch((error) => {
        throw error instanceof TypeError ? new DownloadFailed(name) : error;
      }),
    ),
  );
  const lockFileContents = await blobs["pyodide-lock.json"].text();
  // Pyodide takes these two files by address alone, and would wait for ever on WebAssembly that
  // the browser refuses.
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  try {
    /** @type {PyodideAPI} */
    const pyodide = await new Promise((resolve, reject) => {
      self.fetch = async (url) => new Response(blobs[String(url).slice(runtime.href.length)]);
      WebAssembly.instantiateStreaming = async (_, imports) => {
        const made = wasm.then(async (module) => ({
          module,
          instance: await WebAssembly.instantiate(module, imports),
        }));
        made.catch(reject);
        return made;
      };
      const settings = { indexURL: runtime.href, lockFileContents, createPyodideModule };
      loadPyodide({ ...settings, ...options }).then(resolve, reject);
    });
    pyodide.FS.writeFile(`/${PACKAGE}`, new Uint8Array(await blobs[PACKAGE].arrayBuffer()));
    return pyodide;
  } finally {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
