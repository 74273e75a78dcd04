/**
 * What the server sends; docs/http.md describes each field. Cards, moves and phases are text in
 * the notation.
 *
 * @typedef {{preset: string, first_opener_hits: boolean, first_must_open: boolean,
 *   skips_stack: boolean, always_advance: boolean, winner: string, skip_target: string,
 *   phases: string[]}} Rules
 * @typedef {{pace: string, timer: number, hints: boolean}} Settings
 * @typedef {{phase: number, points: number}} Standing
 * @typedef {Standing & {id: number, name: string, bot: string | null, stand_in: boolean,
 *   away: boolean, cards: number, opened: boolean, skips: number, playing: boolean}} Seat
 * @typedef {{owner: number, kind: string, cards: string[], low: number, high: number,
 *   color: string | null}} Meld
 * @typedef {{kind: string, seat: number, cards: string[], target: number | null}} TableEvent
 * @typedef {{round: number, out: number | null, openers: number[], hands: string[][],
 *   melds: Meld[], last_turn: TableEvent[], before: Standing[], after: Standing[],
 *   stalled: boolean, tie_break: boolean}} RoundResult
 * @typedef {{code: string, status: "lobby" | "playing" | "finished" | "abandoned",
 *   version: number, ply: number, seat: number | null, host: number, turn: number | null,
 *   winner: number | null, hand: string[], legal: string[], drawn: string | null, rules: Rules,
 *   scored: boolean, settings: Settings, hints_allowed: boolean, seats: Seat[], round: number,
 *   dealer: number, stage: string | null, tie_break: boolean, draw_pile: number,
 *   discard: string | null, melds: Meld[], events: TableEvent[], event_count: number,
 *   last_round: RoundResult | null, waiting_for: number[], time_left: number | null,
 *   claims: {id: number, seat: number}[], rematch: string | null}} Table
 * @typedef {{move: string, melds: Meld[]}} Opening
 * @typedef {{address: string | null, presets: Record<string, Rules>,
 *   phase_lists: Record<string, string[]>, bots: string[],
 *   card_points: Record<string, number>}} About
 *
 * @typedef {{opened: boolean, points: number | null}} PadResult
 * @typedef {{results: (PadResult | null)[], first?: number | null, out?: number | null}} PadEntry
 * @typedef {PadEntry & {standings: Standing[], tie_break: boolean, ignored: boolean}} PadRound
 * @typedef {{round: number, code: string, seats: number[]}} PadQuestion
 * @typedef {{code: string, version: number, keeper: boolean, rules: Rules, scored: boolean,
 *   players: {name: string, playing: boolean, left: boolean}[], standings: Standing[], winner: number | null,
 *   tied: number[], dealer: number, next_round: number, next_pad: string | null,
 *   rounds: PadRound[], question: PadQuestion | null}} Pad
 *
 * @typedef {{players: string[], rules: Rules, scored: boolean, winner: number | null,
 *   rounds: RoundResult[]}} RecordSummary
 * @typedef {{move: string | null, events: TableEvent[], turn: number, hands: string[][],
 *   melds: Meld[], discard: string | null, draw_pile: number}} Frame
 * @typedef {{frames: Frame[], phases: number[], dealer: number}} Replay
 * @typedef {{round: number, move: number, played: string, better: string, clear: boolean,
 *   text: string}} Mistake
 * @typedef {{wilds: number, wilds_expected: number, wilds_spread: number, missing: number,
 *   missing_expected: number, missing_spread: number}} Luck
 * @typedef {{decisions: number, mistakes: Mistake[], luck: Luck}} PlayerReview
 */

export {};
