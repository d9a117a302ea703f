/**
 * The shapes that pass between the page and the server.
 *
 * @typedef {{owner?: string, armies: number, modifiers?: string[], blocked?: boolean}} Holding
 * @typedef {{name: string, continent: string, borders: string[], point: [number, number] | null}} Territory
 * @typedef {{territories: Territory[], continents: {name: string, bonus: number}[]}} GameMap
 * @typedef {{attack_while: string, leave: number}} Tactics
 *
 * @typedef {object} Rules
 * @property {string[]} modifiers
 * @property {string} dice
 * @property {number} [attack_dice]
 * @property {number} [defend_dice]
 * @property {number[]} [attack_faces]
 * @property {number[]} [defend_faces]
 *
 * @typedef {object} Scenario
 * @property {number} format
 * @property {Record<string, Partial<Holding>>} territories
 * @property {string[]} path
 * @property {Rules} rules
 * @property {Tactics} tactics
 * @property {GameMap} [map]
 * @property {Record<string, number | string[]>} [cards]
 * @property {{edition: string}} [game]
 *
 * @typedef {{symbol: string, attackers: boolean, effect: string, example: string, repeatable: boolean}} Modifier
 *
 * @typedef {object} Catalogue
 * @property {GameMap} classic
 * @property {Scenario | null} opening
 * @property {number} most_armies
 * @property {Record<string, string>} always The modifier that an edition always plays with.
 * @property {string[]} basic
 * @property {Record<string, string[]>} editions
 * @property {Record<string, string>} edition_names What a scenario's game calls each edition.
 * @property {Record<string, Modifier>} modifiers
 * @property {Record<string, string>} whiles
 * @property {{fair: string, balanced: string}} dice
 *
 * @typedef {{chance: number, text: string}} Share
 * @typedef {Share & {kind: string, label: string}} Part
 * @typedef {Part & {finer: string}} Wedge
 * @typedef {Part & {tick: string, ending: [number, number] | null}} Bar
 * @typedef {{name: string, defenders: number, conquered: Share, repelled: Share, unreached: Share, wedges: Wedge[]}} Stage
 * @typedef {{win: Share, sentence: string, counting: string, losses: string, stages: Stage[]}} Odds
 *
 * @typedef {object} BoardAnswer
 * @property {string[]} path
 * @property {string | null} notice
 * @property {string} link
 * @property {string[]} targets
 * @property {Record<string, Modifier>} modifiers
 * @property {Odds | null} odds
 * @property {string | null} problem
 * @property {string[]} [warnings]
 *
 * @typedef {{source: string, target: string, conquered: Share, move_in: string | null, fork: string[][] | null}} Attack
 *
 * @typedef {object} Plan
 * @property {Share} win
 * @property {string} sentence
 * @property {string | null} proof
 * @property {string | null} placing
 * @property {Record<string, number>} reinforce
 * @property {string[] | null} path
 * @property {Attack[]} attacks
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 * @typedef {Point & {label: string[], hue: number, outline?: string}} Place
 * @typedef {{width: number, height: number, places: Map<string, Place>, lanes: {between: string[], line: string}[]}} Layout
 */
export {};
