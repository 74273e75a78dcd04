/**
 * Have the browser save a file.
 * @param {Blob | string} source Its contents, or its address.
 * @param {string} [name]
 */
export function saveFile(source, name = "") {
  const href = typeof source === "string" ? source : URL.createObjectURL(source);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
