/** Shortening players' names so that they still differ when the layout cuts off their ends. */

const TELLING_LETTERS = 6;

/**
 * Return the names for display in little space. In names that begin alike, the leading words become
 * initials: "Б. Валя" and "Б. Вера".
 * @param {string[]} names
 */
export function shortNames(names) {
  const starts = names.map((name) => [...name].slice(0, TELLING_LETTERS).join("").toLowerCase());
  const short = names.map((name, seat) => {
    const words = name.split(" ");
    if (starts.filter((start) => start === starts[seat]).length < 2) return name;
    const last = /** @type {string} */ (words.pop());
    // "Alexandra 2" keeps more than an initial.
    const kept = /^\d+$/.test(last) ? 3 : 1;
    const cut = (/** @type {string} */ word) => `${[...word].slice(0, kept).join("")}.`;
    return [...words.map((word) => (cut(word).length < word.length ? cut(word) : word)), last].join(
      " ",
    );
  });
  return short.map((name, seat) =>
    short.indexOf(name) === short.lastIndexOf(name) ? name : names[seat],
  );
}
