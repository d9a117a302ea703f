/**
 * Tells a browser that cannot run the engine so, before anything is downloaded. This is a classic
 * script in old syntax, since such a browser may not be able to read the others.
 */

/** Why this browser will not do, or nothing. Trying again would change none of these. */
function whyUnfit() {
  if (typeof WebAssembly === "undefined" || typeof Worker === "undefined")
    return "This browser lacks WebAssembly, or has it turned off, so it cannot work out odds.";
  // The engine's files come packed for this, which Safari has had since 16.4.
  if (typeof DecompressionStream === "undefined")
    return (
      "This browser is too old to work out odds. Update it, or on an iPhone or iPad, update to " +
      "iOS 16.4 or later."
    );
  return "";
}

if (whyUnfit()) {
  const notice = document.createElement("p");
  notice.id = "unfit";
  notice.className = "offline";
  notice.setAttribute("role", "alert");
  notice.textContent = whyUnfit();
  document.getElementsByTagName("main")[0].prepend(notice);
}
