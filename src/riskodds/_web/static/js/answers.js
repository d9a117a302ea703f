/**
 * What the server answers, by route. `_api/page` has the other side of each.
 *
 * @import { Played } from "./state/record.js"
 * @import { Goal, Holding, Modifier, Move, Question, Scenario } from "./types.js"
 *
 * @typedef {object} Answers
 * @property {BoardAnswer} board
 * @property {{path?: string[], why_not?: string}} step
 * @property {{points: [number, number][]}} points
 * @property {StageTable} stage
 * @property {{changes: (Holding & {name: string})[], said: string}} line
 * @property {{options: {label: string, line: string}[]}} complete
 * @property {{hand: number | string[]}} hand
 * @property {{hands: {name: string, text: string}[], sets: Choice[], fortify: Choice[]}} cards
 * @property {GoalTable} goals
 * @property {Turn} turn
 * @property {Standings} standings
 * @property {{scenario: Scenario, record: Played, question: Partial<Question>, news: string | null}} play
 * @property {{scenario: Scenario, record: Played, news: string | null}} begin
 * @property {{scenario: Scenario, replaced: string[]}} edition
 * @property {Threats} threats
 * @property {Guard} guard
 * @property {{table: string[][], proof: string}} defend
 * @property {{needs: {wanted: string, attackers: number}[]}} need
 * @property {{kind: string, scenario?: Scenario, log?: string, record?: Played, summary: string}} open
 * @property {{text: string}} export
 * @property {Quick} quick
 * @property {{move: string, ways: string[][], notes: string[]}} blitz
 * @property {{figure: string, sentence: string, rolls: Pairing[], ranks: Rank[]}} dice
 * @property {Luck} luck
 * @property {{bars: Bar[]}} endings
 * @property {Review} review
 *
 * @typedef {{chance: number, text: string}} Share
 * @typedef {Share & {kind: string, label: string}} Part
 * @typedef {Part & {finer: string}} Wedge
 * @typedef {Part & {tick: string, ending: [number, number] | null}} Bar
 * @typedef {{name: string, defenders: number, modifiers: string[], conquered: Share, repelled: Share, unreached: Share, wedges: Wedge[]}} Stage
 * @typedef {{win: Share, sentence: string, counting: string, losses: string, stops: string, stages: Stage[]}} Odds
 * @typedef {{title: string, summary: string[][], outcomes: string[][], rows: {kind: string, chance: number}[], grouped: boolean}} StageTable
 *
 * @typedef {Part & {left: [number, number], moved_in: number | null, ends: boolean, comparable: boolean}} Roll
 * @typedef {Odds & {stack: number, bars: Bar[], rolls: Roll[], replies: string, over: {word: string, sentence: string} | null}} Quick
 *
 * @typedef {{dice: number[], losses: string[], outcomes: (Part & {count: string})[]}} Pairing
 * @typedef {{throws: string, faces: (Share & {count: string})[]}} Die
 * @typedef {{title: string, verdict: string, attack: Die, defend: Die}} Rank
 *
 * @typedef {object} Luck
 * @property {string} sentence
 * @property {string} percentile
 * @property {string[][]} players
 * @property {string} footnote
 * @property {string[]} extremes
 * @property {[string, [number, number][]][]} lines Each player's luck so far, by battle.
 *
 * @typedef {object} Review
 * @property {string} sentence
 * @property {string[]} players In the order of play.
 * @property {Stop[]} stops The start of each turn, and then the end.
 * @property {Moment[]} moments
 * @property {string} no_moments
 * @property {string[][]} luck
 * @property {string} luck_note
 * @property {string[]} notes
 * @property {string} assumes
 *
 * @typedef {{title: string, scenario: Scenario, standings: Standings["players"], played: PastTurn | null}} Stop
 * @typedef {{sentence: string, placed: Record<string, number>, orders: (Arrow & {text: string})[]}} PastTurn
 * @typedef {{stop: number, player: string, change: number, heading: string, sentence: string, preferred: Turn | null}} Moment
 *
 * @typedef {object} BoardAnswer
 * @property {string[]} path As much of the scenario's as is legal.
 * @property {string | null} notice Why that is not all of it.
 * @property {string} link
 * @property {string[]} targets
 * @property {Record<string, Modifier>} modifiers
 * @property {Odds | null} odds
 * @property {string | null} problem
 * @property {string[]} ignored Modifiers on the path's start that would help the attacker.
 * @property {{dice: string, with_tactics: string, with_game: string}} unusual The rules, named.
 * @property {{name: string, territories: number, armies: number, income: number, continents: string[]}[]} players
 * @property {Choices | null} choices Those of the player in the question, if there is one.
 * @property {string | null} no_estimate Why nobody can be said to be winning.
 * @property {string[]} [warnings]
 *
 * @typedef {{players: {name: string, estimate: number, text: string}[], label: string, title: string, remark: string, assumes: string}} Standings
 *
 * @typedef {object} Choices Each kind of move is there only if it can be made.
 * @property {string} player
 * @property {string} mover Whose turn it is.
 * @property {boolean} has_won
 * @property {number} new_armies
 * @property {string} hand
 * @property {Trading | null} [trade]
 * @property {Placing | null} [place]
 * @property {MovingIn | null} [move_in]
 * @property {EndingTurn | null} [end]
 * @property {string[]} [cards] The kinds that this turn's card may be, if it has earned one.
 *
 * @typedef {{cards: number, sets: {label: string, move: Move}[], is_plain: boolean, may_hold: boolean, must_choose: boolean}} Trading
 * @typedef {{armies: number, territories: string[], keeps_set: boolean}} Placing
 * @typedef {{source: string, target: string, armies: number, fewest: number, most: number}} MovingIn
 * @typedef {{fortify: {source: string, most: number, targets: string[]}[]}} EndingTurn
 *
 * @typedef {{label: string, change: Scenario["game"], chosen: boolean}} Choice
 *
 * @typedef {"attack" | "soften" | "fallback" | "fortify"} Role
 * @typedef {{source: string, target: string, kind: Role}} Arrow
 *
 * @typedef {{label: string, goal: Goal, win: Share, cost: string, gain: string, estimate: string, sweep?: boolean}} GoalRow
 * @typedef {{title: string, useful: GoalRow[], hopeless: GoalRow[], caution: string, notes: string[]}} GoalTable
 *
 * @typedef {{label: string, left: [number, number], text: string}} Ending
 * @typedef {object} NextBattle
 * @property {number} order Its index among the orders.
 * @property {{kind: string, heading: string, endings: Ending[]}[]} groups
 * @property {Record<string, number>} move_in By the attackers left.
 * @property {boolean} asks_move_in Whether the player may as well choose another number.
 *
 * @typedef {{source: string, target: string, armies: number}} Fortifying
 *
 * @typedef {object} Turn
 * @property {Share} win
 * @property {string} sentence
 * @property {string} prospects The estimates, if there are any.
 * @property {string} cost
 * @property {string | null} placing
 * @property {number} new_armies
 * @property {string[]} closing When to break off, how to fortify, and the threat that is left.
 * @property {Fortifying | null} fortify
 * @property {Record<string, number>} reinforce
 * @property {(Arrow & {text: string, table: string[][], kill: string | null})[]} orders With what follows a kill.
 * @property {Record<string, string>} kills Who is out, by the territory that is their last.
 * @property {Record<string, number>} traded Where the armies from those kills go.
 * @property {NextBattle | null} next Once the new armies are placed.
 * @property {string} caution
 * @property {string[]} notes
 *
 * @typedef {object} Threat
 * @property {string} opponent
 * @property {Goal} goal
 * @property {string} label
 * @property {string} sentence
 * @property {Share} win
 * @property {boolean} grave A kill or a break.
 * @property {Record<string, number>} placed
 * @property {Record<string, number>} traded
 * @property {Arrow[]} arrows
 *
 * @typedef {{worst: Threat[], headline: Threat | null, quiet: string[], danger: Record<string, Share>, caution: string, notes: string[]}} Threats
 *
 * @typedef {object} Guard
 * @property {Share} after
 * @property {string} sentence
 * @property {string[]} steps
 * @property {string[]} openings
 * @property {string} caution
 * @property {string[]} notes
 * @property {Record<string, number>} reinforce
 * @property {Fortifying | null} fortify
 */
export {};
