/** The shapes of what Python sends. `scene.py`, `edits.py` and `ui/frame.py` define them. */

/** @typedef {[number, number]} Point */
/** @typedef {{x: number, y: number, half_width: number, half_height: number}} Window */
/** @typedef {{index: number, point: Point}} Target */
/** @typedef {{kind: string} & Record<string, any>} Command */
/** @typedef {Record<string, any>} Trace A Plotly trace. */
/** @typedef {{data: Trace[], layout: Record<string, any>} & Record<string, any>} Figure */
/** @typedef {{kind: string, label: string} & Record<string, any>} Control */
/** @typedef {[string, Command]} Remedy A button's label, and what it does. */

/**
 * @typedef {object} Scene
 * @property {{points: Point[], labels: number[], settings: Record<string, any>}} problem
 * @property {{window: Window, selection: number | null} & Record<string, any>} view
 */

/**
 * @typedef {object} Frame
 * @property {string} key Equal for equal problems.
 * @property {number} solved How many points the solution has; 0 without one.
 * @property {Figure} figure
 * @property {Record<string, any>[]} legend
 * @property {string} status
 * @property {string} sentence
 * @property {boolean} isWarning
 * @property {Remedy[]} remedies
 * @property {string} formula
 * @property {string} margin
 * @property {Point} rounding
 */

/**
 * @typedef {object} Page
 * @property {string} session
 * @property {number} acknowledged
 * @property {Scene} scene
 * @property {object | null} bookmark
 * @property {Frame} frame
 * @property {{y?: number[], lambda: number[], xi: number[], category: string[]}} results
 * @property {Control[][]} controls
 * @property {[string, string]} classNames
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {{number: number, text: string, is_error: boolean, remedy: Remedy | null} | null} notice
 * @property {string} plotlyVersion
 */

export {};
