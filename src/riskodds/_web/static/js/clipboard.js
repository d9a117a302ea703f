/** Copying an answer or a link. */

import { html } from "./dom.js";
import { toast } from "./toast.js";

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A phone that reaches us over plain HTTP has no clipboard API.
    const field = html("textarea", { class: "unseen", readonly: true }, text);
    const focused = document.activeElement;
    document.body.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    if (!copied) return toast("The browser would not copy it. Select it and copy it by hand.");
  }
  toast("Copied.");
}
