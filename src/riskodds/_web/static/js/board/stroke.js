/**
 * @typedef {object} Brush
 * @property {(name: string) => void} paint
 * @property {(name: string) => void} lift The stroke begins or ends at this territory.
 */
export {};
