/**
 * The shapes of the state, and of the maps that it is drawn on.
 *
 * @import { AdvisedBattle, GoalKeywords, Modifier } from "./answers.js"
 * @import { Colours } from "./players.js"
 * @import { Ruled } from "./state/edits.js"
 * @import { Fight } from "./state/fight.js"
 * @import { KeptRecord } from "./state/record.js"
 *
 * @typedef {object} State
 * @property {Game} game
 * @property {Work} work
 * @property {Look} look
 * @property {Step[]} past
 * @property {Step[]} future
 * @property {string} run The kind of the last edit, if the next of that kind joins it.
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {string} name
 * @property {number} started In milliseconds since 1970.
 * @property {number | null} edited When it was last edited, or opened from a file, if it ever was.
 * @property {string} [revision] Changes whenever it is stored, so a tab can tell that another has.
 * @property {string[]} [origins] The fingerprints of the files and links that it was opened from.
 * @property {Colours} [colours] Undo leaves them be.
 * @property {string} [seed] It decides every die and card that the page throws or draws.
 * @property {boolean} [hasCoach]
 * @property {{id: string, reviewing: Reviewing}} [copyOf] The review that it was copied from.
 * @property {Unread} [unread] Until the engine has read the link that it came from.
 *
 * @typedef {{link: string, glimpse: Scenario | null, colours?: string[]}} Unread
 * @typedef {Game & {work: Work}} KeptGame
 *
 * @typedef {{work: Work} & Pick<Look, "view" | "mode">} Step
 *
 * @typedef {object} Work
 * @property {Scenario} scenario Its path may run past what is legal, so that an edit loses none.
 * @property {KeptRecord} record
 * @property {Dealer} dealer
 * @property {Dealer | null} dealerAtStart As it was before this turn's first move, once one is made.
 * @property {LastTurn | null} lastTurn
 * @property {string[]} story How a dealt game's last person ended their turn, and each turn since.
 * @property {Omit<Tactics, "leave"> | null} stopsAside Those that the dice in use do not allow.
 * @property {Partial<Record<Look["view"], Ruled>>} trials The rules of each view that has its own.
 * @property {Question} question
 * @property {Fight} fight
 * @property {{typed: string[], log: {name: string, text: string} | null}} luck
 * @property {{armies: number, territories: number, against: number} | null} defence
 *
 * @typedef {object} Dealer See `_api/page/dealer.py`. It never goes into a link or a file.
 * @property {number} turn
 * @property {Record<string, number>} rolls
 * @property {Record<string, string>} seats "person", or the name of a computer, by player.
 * @property {Record<string, string[]>} hands
 *
 * @typedef {object} LastTurn The last that a person ended on the map, for the coach.
 * @property {string} id
 * @property {number} steps The length of the record at its end.
 * @property {Dealer} dealer As it was at its start.
 *
 * @typedef {object} Picked The part of a move that is known so far.
 * @property {string} [source]
 * @property {string} [target]
 * @property {boolean} [isAdvised] Whether it is the advice's battle, which may stop early.
 * @property {"set" | "ending" | "card"} [asks] What the move bar is asking about it.
 * @property {Move[]} [moves] Those that wait for their card.
 *
 * @typedef {object} Look
 * @property {"board" | "quick" | "dice" | "review"} view
 * @property {"setup" | "attack" | "turn" | "threats"} mode
 * @property {string} brush The player being painted with, if any.
 * @property {string[]} added Players named by hand, who may hold nothing yet.
 * @property {string} selected
 * @property {number | null} stage The one whose table is open.
 * @property {Picked} picked
 * @property {number | null} armiesATap How many a tap places. Null is all of them.
 * @property {string} news What the last move did.
 * @property {boolean | null} showsAdvice Null until it is switched on or off.
 * @property {AdvisedBattle | null} advisedBattle The one being fought, if the advice called for it.
 * @property {boolean} isChoosingLand Whether a tap chooses land to take or keep, and makes no move.
 * @property {{id: string, isHeard: boolean} | null} lesson The coach's, if opened or dismissed.
 * @property {number} passedTurn The last turn for which the screen was passed to its player.
 * @property {Reviewing | null} review Null until a whole game is chosen for it.
 * @property {string} language Empty for the browser's own.
 *
 * @typedef {object} Reviewing
 * @property {number | null} stop The turn in view, from 0. Null for that of the biggest moment.
 * @property {boolean} isCloseUp Whether the map closes in on the turn, as it does for a moment.
 * @property {boolean} showsPreferred Whether the map has that turn, or the one that was played.
 * @property {string} [player] The one whose moments are listed, if not everyone's are.
 *
 * @typedef {GoalKeywords & {no_attack?: boolean}} Goal
 *
 * @typedef {object} Question
 * @property {string} player
 * @property {number | null} reinforce Null for those that the player is sure of.
 * @property {Goal | null} goal
 * @property {string[]} keep The continents and territories that the advised turn must leave safe.
 * @property {{opponent: string, goal: Goal} | null} threat The one whose attack is drawn.
 * @property {Pick<Goal, "continent"> | null} guard With no continent, it is against defeat.
 *
 * @typedef {{move: string, result?: number[] | string} & Record<string, unknown>} Move As in a record.
 * @typedef {{player: string, phase?: string, to_place?: number, conquered?: boolean, target?: string}} TurnSoFar The page only passes on the rest.
 *
 * @typedef {Goal & {ask?: string, player?: string, reinforce?: number | null, opponent?: string, keep?: string[]}} SavedQuestion
 *
 * @typedef {{owner?: string, armies: number, modifiers?: string[], blocked?: boolean}} Holding
 * @typedef {{name: string, continent: string, borders: string[], point: [number, number] | null}} Territory
 * @typedef {{territories: Territory[], continents: {name: string, bonus: number}[]}} GameMap
 * @typedef {{attack_while: string, leave: number, until?: number}} Tactics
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
 * @property {{edition?: string, sets?: string | number[], sets_traded?: number, trade_at?: number | string | null, fortify?: string, win_by?: string, capital_income?: number, fortify_moves?: number, trade_after_kill?: boolean}} [game]
 * @property {string[]} [order] The engine fits it, and the turn, to a board that has been edited.
 * @property {TurnSoFar} [turn]
 * @property {SavedQuestion} [question] Only in a file or a link.
 *
 * @typedef {{title: string, modifiers: string[], always: string[], capital_income: number}} Edition
 *
 * @typedef {object} Catalogue
 * @property {GameMap} classic
 * @property {Scenario | null} opening
 * @property {number} most_armies
 * @property {string[]} basic
 * @property {Record<string, Edition>} editions
 * @property {Record<string, Modifier>} modifiers
 * @property {Record<string, string>} whiles
 * @property {Record<string, string>} ways_to_win The title of each, by an example of its name.
 * @property {Record<string, string>} seats A description of each that can take a seat.
 * @property {{fair: string, balanced: string}} dice
 * @property {Record<string, string>} colours The English for each colour word.
 * @property {Record<string, Record<string, string>>} names The classic ones, by language.
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 * @typedef {Point & {label?: string[], hue: number, outline?: string}} Place
 * @typedef {{name: string, bonus: number, hue: number, members: string[], spots: Point[]}} Region Its name may go on any of the spots.
 * @typedef {{width: number, height: number, continents: Region[], places: Map<string, Place>, lanes: {between: string[], line: string}[]}} Layout
 */
export {};
