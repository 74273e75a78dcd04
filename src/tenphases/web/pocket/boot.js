/**
 * Starting Python. The first start leaves a snapshot of its memory, with our modules imported, and
 * later ones resume from that in a fraction of the time.
 */
/** @import {PyodideAPI} from "pyodide" */
import { DownloadFailed, download, openCache } from "./downloads.js";
import { SITE } from "./site.js";

const SNAPSHOT = new URL("snapshot", import.meta.url);
const PACKAGE = "tenphases.zip";

/** @param {(share: number) => void} onprogress Of the download, if there is one. */
export async function startPython(onprogress) {
  const cache = await openCache();
  const [files, snapshot] = await Promise.all([downloadAll(onprogress), cache?.match(SNAPSHOT)]);
  if (snapshot) {
    try {
      return await load(files, { _loadSnapshot: await unpacked(await snapshot.blob()) });
    } catch (error) {
      console.warn("The snapshot is unusable, and will be made again.", error);
    }
  }
  const pyodide = await load(files, { _makeSnapshot: true });
  pyodide.runPython(`import sys; sys.path.insert(0, "/${PACKAGE}"); import tenphases.pocket.host`);
  if (cache) keepSnapshot(pyodide, cache).catch(console.warn);
  return pyodide;
}

/**
 * @param {PyodideAPI} pyodide
 * @param {Cache} cache
 */
async function keepSnapshot(pyodide, cache) {
  const memory = new Blob([/** @type {BlobPart} */ (pyodide.makeMemorySnapshot())]);
  const packed = await new Response(
    memory.stream().pipeThrough(new CompressionStream("gzip")),
  ).blob();
  await cache.put(SNAPSHOT, new Response(packed));
}

/** @param {(share: number) => void} onprogress */
async function downloadAll(onprogress) {
  const list = await download(new URL("python.json", import.meta.url), null);
  /** @type {{folder: string, sizes: Record<string, number>}} */
  const { folder, sizes } = JSON.parse(await list.text());
  const runtime = new URL(`${folder}/`, SITE);
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let done = 0;
  const files = Object.entries(sizes).map(async ([name, size]) => {
    let counted = 0;
    const url = new URL(name, name === PACKAGE ? import.meta.url : runtime);
    const file = await download(url, size, (bytes) => {
      counted += bytes;
      done += bytes;
      onprogress(done / total);
    });
    done += size - counted;
    return [name, file];
  });
  /** @type {Record<string, Blob>} */
  const blobs = Object.fromEntries(await Promise.all(files));
  onprogress(1);
  return { runtime, blobs, wasm: unpacked(blobs["pyodide.asm.bin"]) };
}

/** @param {Blob} file */
function unpacked(file) {
  return new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * @param {{runtime: URL, blobs: Record<string, Blob>, wasm: Promise<ArrayBuffer>}} files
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
        const instance = wasm.then((bytes) => WebAssembly.instantiate(bytes, imports));
        instance.catch(reject);
        return instance;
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
