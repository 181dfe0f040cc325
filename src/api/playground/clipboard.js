/**
 * Copies an element's text. Tells whether that worked; if not, the text is left selected.
 * @param {HTMLElement} source
 */
export async function copyText(source) {
  try {
    await navigator.clipboard.writeText(source.textContent ?? "");
    return true;
  } catch {
    // Browsers withhold the clipboard API from plain HTTP, but still have the older command.
    getSelection()?.selectAllChildren(source);
    return document.execCommand("copy");
  }
}
