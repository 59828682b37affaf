/** The widget for each kind of block in ui/blocks.py. */

import { image, legendItem, progress, table, text } from "./content.js";
import { button, choice, toggle, upload } from "./controls.js";
import { copy } from "./copy.js";
import { exportImage } from "./export_image.js";
import { field } from "./field.js";
import { figureBlock } from "./figure_block.js";
import { group, menu } from "./containers.js";
import { player, slider } from "./slider.js";

/** @type {import("../core/context.js").Context["widgets"]} */
export const WIDGETS = {
  ...{ button, choice, copy, field, group, image, menu, player, progress, slider, table, text },
  ...{
    legenditem: legendItem,
    picture: figureBlock,
    imageexport: exportImage,
    switch: toggle,
    upload,
  },
};
