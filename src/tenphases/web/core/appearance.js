/** The settings that change how every screen looks. */
import { own } from "../phone/own.js";
import { isLargePrint } from "./print.js";

/** Apply this person's choices of large print, card back and felt to the page's root element. */
export function followAppearance() {
  const root = document.documentElement;
  root.classList.toggle("large-print", isLargePrint());
  for (const kind of /** @type {const} */ (["card-back", "felt"])) {
    const [name, chosen] = [`data-${kind}`, own.get(kind)];
    if (!chosen) root.removeAttribute(name);
    else if (root.getAttribute(name) !== chosen) root.setAttribute(name, chosen);
  }
}
