// Written by `python -m tools.page_types` from the Python source. Do not edit.
/**
 * @typedef {{version: string, address: string | null, addresses: string[], presets: Record<string, Rules>, phase_lists: Record<string, string[]>, list_lengths: Record<string, GameLength[]>, bots: string[], card_points: Record<string, number>}} About
 * @typedef {{seat: number, id: number}} BotSeated
 * @typedef {{title: string, paragraphs: Paragraph[]}} Chapter
 * @typedef {{rules: Rules, scored: boolean, changes: RuleChange[], overridden: string[], who_wins: string, rulebook: Chapter[]}} CheckedRules
 * @typedef {{cards?: string | string[] | null}} ChosenCards
 * @typedef {{id: number, seat: number, seat_id: number, approved_by: string | null}} Claim
 * @typedef {"R" | "B" | "G" | "Y"} Color
 * @typedef {{code: string, message: string, details: any}} Refused
 * @typedef {{kind: string, code: string}} FoundRoom
 * @typedef {{move: string | null, events: TableEvent[], turn: number, goals: (number | null)[], hands: string[][], melds: Meld[], discard: string | null, draw_pile: number}} Frame
 * @typedef {{players: number, rounds: number, turns: number, minutes: number}} GameLength
 * @typedef {{seat: number, seat_id: number, approved_by: string, until: number}} Handover
 * @typedef {{move: string, reason: string}} Hint
 * @typedef {"set" | "run" | "color" | "colorrun" | "parity" | "colorparity"} Kind
 * @typedef {{events: TableEvent[]}} Log
 * @typedef {{wilds: number, wilds_expected: number, wilds_spread: number, missing: number, missing_expected: number, missing_spread: number}} Luck
 * @typedef {{owner: number, kind: Kind, cards: string[], low: number, high: number, color: Color | null, parity: Parity | null}} Meld
 * @typedef {{round: number, move: number, played: string, better: string, cost: number, clear: boolean, text: string}} Mistake
 * @typedef {{seat: number}} NewClaim
 * @typedef {{move: string, ply: number}} NewMove
 * @typedef {{players: string[], rules?: any}} NewPad
 * @typedef {{name: string, phase?: number, points?: number}} NewPlayer
 * @typedef {{code: string, token: string}} NewRoom
 * @typedef {{name?: string | null, bot?: string | null}} NewSeat
 * @typedef {{name: string, rules?: any, settings?: SettingsChange | null}} NewTable
 * @typedef {{code: string}} NextRoom
 * @typedef {{move: string, melds: Meld[]}} Opening
 * @typedef {{openings: Opening[]}} Openings
 * @typedef {"slow" | "normal" | "fast" | "instant"} Pace
 * @typedef {{name: string, playing: boolean, left: boolean, choices: number[]}} PadPlayer
 * @typedef {{round: number, code: string, seats: number[]}} PadQuestion
 * @typedef {{opened: boolean, points: number | null, phase?: number | null}} PadResult
 * @typedef {{results: (PadResult | null)[], first: number | null, out: number | null, standings: Standing[], tie_break: boolean, ignored: boolean}} PadRound
 * @typedef {{code: string, version: number, rules: Rules, scored: boolean, players: PadPlayer[], standings: Standing[], winner: number | null, ranking: number[], tied: number[], dealer: number, next_round: number, next_pad: string | null, question: PadQuestion | null, rounds: PadRound[], keeper: boolean}} Pad
 * @typedef {{topic: string, sentences: string[]}} Paragraph
 * @typedef {"even" | "odd"} Parity
 * @typedef {{seat: number, id: number, token: string}} PersonSeated
 * @typedef {"fixed" | "any"} PhaseOrder
 * @typedef {{playing?: boolean | null, name?: string | null}} PlayerChange
 * @typedef {{opened: boolean, points?: number | null, phase?: number | null, cards?: string | string[] | null}} PlayerResult
 * @typedef {{decisions: number, mistakes: Mistake[], luck: Luck}} PlayerReview
 * @typedef {{players: string[], bots: (string | null)[], rules: Rules, scored: boolean, winner: number | null, rounds: RoundResult[]}} RecordSummary
 * @typedef {{frames: Frame[], frame_count: number, phases: number[], dealer: number}} Replay
 * @typedef {{players: PlayerReview[]}} Review
 * @typedef {{round: number, goals: (number | null)[], out: number | null, openers: number[], hands: string[][], melds: Meld[], last_turn: TableEvent[], before: Standing[], after: Standing[], stalled: boolean, tie_break: boolean}} RoundResult
 * @typedef {{results: (PlayerResult | null)[], first?: number | null, out?: number | null}} RoundResults
 * @typedef {{switch: string, value: string}} RuleChange
 * @typedef {{rules: any}} RulesToCheck
 * @typedef {{preset: string, first_opener_hits: boolean, first_must_open: boolean, skips_stack: boolean, winner: Winner, skip_target: SkipTarget, always_advance: boolean, phases: string[], phase_order: PhaseOrder}} Rules
 * @typedef {{name: string}} SeatChange
 * @typedef {{id: number, name: string, bot: string | null, stand_in: boolean, away: boolean, phase: number, points: number, completed: number[], left: number[], goal: number | null, cards: number, opened: boolean, skips: number, playing: boolean}} Seat
 * @typedef {{pace: Pace, timer: number, hints: boolean}} Settings
 * @typedef {{pace?: Pace | null, timer?: number | null, hints?: boolean | null}} SettingsChange
 * @typedef {"any" | "next"} SkipTarget
 * @typedef {"choose" | "draw" | "play" | "over"} Stage
 * @typedef {{phase: number, points: number, completed: number[], left: number[]}} Standing
 * @typedef {"lobby" | "playing" | "finished" | "abandoned"} Status
 * @typedef {{rules?: any, settings?: SettingsChange | null, order?: number[] | null}} TableChange
 * @typedef {{kind: "turn_up" | "choose" | "draw" | "take" | "open" | "hit" | "discard" | "skip" | "lost_turn" | "reshuffle", seat: number, cards: string[], target: number | null}} TableEvent
 * @typedef {{seat: number | null, hand: string[], legal: string[], drawn: string | null, code: string, status: Status, version: number, host: number, turn: number | null, settings: Settings, hints_allowed: boolean, seats: Seat[], ply: number, winner: number | null, ranking: number[], round: number, dealer: number | null, stage: Stage | null, tie_break: boolean, draw_pile: number, discard: string | null, melds: Meld[], events: TableEvent[], event_count: number, waiting_for: number[], claims: Claim[], handovers: Handover[], rematch: string | null, last_round: RoundResult | null, rules: Rules, scored: boolean, time_left: number | null}} Table
 * @typedef {{ticket: string}} Ticket
 * @typedef {{token: string}} Token
 * @typedef {{approve: boolean}} Verdict
 * @typedef {{id: number, token: string}} WaitingClaim
 * @typedef {"first_to_open" | "first_out" | "fewest_points"} Winner
 * @typedef {{
 *   describe_server: Record<string, never>,
 *   look_up_code: {typed: string},
 *   make_pad: NewPad,
 *   show_pad: {code: string},
 *   delete_pad: {code: string},
 *   export_pad: {code: string, lang: string | null},
 *   add_player: {code: string} & NewPlayer,
 *   change_player: {code: string, seat: number} & PlayerChange,
 *   next_pad: {code: string},
 *   enter_round: {code: string, n: number} & RoundResults,
 *   remove_round: {code: string, n: number},
 *   issue_pad_ticket: {code: string},
 *   redeem_pad_ticket: {code: string} & Ticket,
 *   draw_qr_code: {text: string},
 *   replay: {round: number, start: number | null} & {file: Blob},
 *   review: {file: Blob},
 *   summarize: {file: Blob},
 *   check_rules: RulesToCheck,
 *   make_table: NewTable,
 *   show_table: {code: string},
 *   change_table: {code: string} & TableChange,
 *   delete_table: {code: string},
 *   claim_seat: {code: string} & NewClaim,
 *   answer_claim: {code: string, claim_id: number} & Verdict,
 *   end_game: {code: string},
 *   give_hint: {code: string},
 *   show_log: {code: string},
 *   make_move: {code: string} & NewMove,
 *   list_openings: {code: string} & ChosenCards,
 *   reclaim_seat: {code: string},
 *   show_record: {code: string},
 *   save_record: {code: string},
 *   rematch: {code: string},
 *   add_seat: {code: string} & NewSeat,
 *   rename_seat: {code: string, seat_id: number} & SeatChange,
 *   remove_seat: {code: string, seat_id: number},
 *   hand_to_bot: {code: string, seat_id: number},
 *   take_back: {code: string, seat_id: number},
 *   start_game: {code: string},
 *   issue_seat_ticket: {code: string},
 *   redeem_seat_ticket: {code: string} & Ticket,
 * }} Requests
 * @typedef {{
 *   describe_server: About,
 *   look_up_code: FoundRoom,
 *   make_pad: NewRoom,
 *   show_pad: Pad,
 *   delete_pad: any,
 *   export_pad: any,
 *   add_player: Pad,
 *   change_player: Pad,
 *   next_pad: NextRoom,
 *   enter_round: Pad,
 *   remove_round: Pad,
 *   issue_pad_ticket: Ticket,
 *   redeem_pad_ticket: Token,
 *   draw_qr_code: any,
 *   replay: Replay,
 *   review: Review,
 *   summarize: RecordSummary,
 *   check_rules: CheckedRules,
 *   make_table: NewRoom,
 *   show_table: Table,
 *   change_table: Table,
 *   delete_table: any,
 *   claim_seat: WaitingClaim,
 *   answer_claim: Table,
 *   end_game: Table,
 *   give_hint: Hint,
 *   show_log: Log,
 *   make_move: Table,
 *   list_openings: Openings,
 *   reclaim_seat: Table,
 *   show_record: any,
 *   save_record: any,
 *   rematch: NextRoom,
 *   add_seat: PersonSeated | BotSeated,
 *   rename_seat: Table,
 *   remove_seat: any,
 *   hand_to_bot: Table,
 *   take_back: Table,
 *   start_game: Table,
 *   issue_seat_ticket: Ticket,
 *   redeem_seat_ticket: Token,
 * }} Answers
 */

export {};
