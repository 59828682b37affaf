/** The font of the formulas, which all the playgrounds of a page share. */

/** @import {Carrier} from "../core/context.js" */

const FAMILY = "SVM Maths";

/** @param {Carrier} carrier */
export async function loadMathsFont(carrier) {
  const isAdded = () => [...document.fonts].some(({ family }) => family.includes(FAMILY));
  if (isAdded()) return;
  const url = await carrier.fileUrl("maths.ttf");
  if (!isAdded()) document.fonts.add(new FontFace(FAMILY, `url(${url})`, { display: "swap" }));
}

/** Resolves once formulas are laid out in it. @param {Carrier} carrier */
export async function mathsFontReady(carrier) {
  await loadMathsFont(carrier);
  await document.fonts.load(`1rem "${FAMILY}"`);
}
