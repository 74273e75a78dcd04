// Written by `python -m tools.page_types` from the Python source. Do not edit.
/**
 * @typedef {{version: string, address: string | null, addresses: string[], sharing: Sharing | null, presets: Record<string, Rules>, phase_lists: Record<string, string[]>, list_lengths: Record<string, GameLength[]>, bots: string[], card_points: Record<string, number>}} About
 * @typedef {{seat: number, id: number}} AddedSeat
 * @typedef {{kind: AwardKind, count: number, is_best: boolean}} Award
 * @typedef {"comeback" | "went_out" | "persistence" | "skipped" | "wilds" | "streak" | "skips" | "hits" | "takes" | "rounds"} AwardKind
 * @typedef {{round: number, move: number, kind: RemarkKind, text: string}} BriefRemark
 * @typedef {{low: number, high: number, skip: number, wild: number}} CardPoints
 * @typedef {{title: string, paragraphs: Paragraph[]}} Chapter
 * @typedef {{rules: Rules, scored: boolean, changes: RuleChange[], overridden: string[], who_wins: string, rulebook: Chapter[]}} CheckedRules
 * @typedef {{cards?: string | string[] | null}} ChosenCards
 * @typedef {{name?: string | null, founder?: number | null}} CircleChange
 * @typedef {{seat?: number | null, name?: string | null}} CircleOfPad
 * @typedef {{name?: string | null}} CircleOfTable
 * @typedef {{code: string, id: string, version: number, name: string, member: number | null, founder: number, screen: number | null, members: Member[], guests: Person[], departed: Departed[], claims: MemberClaim[], handovers: MemberHandover[], notices: Notice[], streak: Streak | null, records: Feat[], in_play: GameSummary[], games: GameSummary[], deleted_games: GameSummary[], game_count: number, next: number | null}} Circle
 * @typedef {{id: number, person: number, name: string, vouchers: Person[], approved_by: string | null}} Claim
 * @typedef {"R" | "B" | "G" | "Y"} Color
 * @typedef {{companion?: number | null}} Companion
 * @typedef {{is_public: boolean, can_let_phones_in: boolean, home: string[], services: string[], sharing: Sharing | null, link: string | null, tunnel_output: string[], disk: Disk | null}} Computer
 * @typedef {{days: Day[]}} DailyBoard
 * @typedef {{member: number, name: string, look: number, result: DailyResult | null}} DailyPlayer
 * @typedef {{score: Score | null, helps: Help[], late: boolean}} DailyResult
 * @typedef {{room: string, token: string, at: number}} DatedToken
 * @typedef {{day: string, players: DailyPlayer[]}} Day
 * @typedef {{id: number, name: string, into: number | null, until: number}} Departed
 * @typedef {{database: string, free_megabytes: number, is_nearly_full: boolean, backup_folder: string, backups: number, backup_failure: string | null}} Disk
 * @typedef {{code: string, message: string, details: any}} Refused
 * @typedef {{kind: string, member: number, value: number, code: string}} Feat
 * @typedef {{game: GameSummary, places: OwnSeat[], reclaimable: OwnSeat[], overseer: string | null, restorer: string | null}} FoundGame
 * @typedef {{kind: string, code: string}} FoundRoom
 * @typedef {{code: string, token: string, id: number}} Founded
 * @typedef {{move: string | null, events: TableEvent[], turn: number, goals: (number | null)[], hands: string[][], melds: Meld[], discard: string | null, draw_pile: number}} Frame
 * @typedef {{players: number, rounds: number, turns: number, minutes: number}} GameLength
 * @typedef {{code: string, kind: string, status: Status, players: PlayerSummary[], round: number, phases: number, turn: number | null, winning_seat: number | null, winner: number | null, won_by_bot: boolean, assisted: boolean, dealt_at: number | null, moved_at: number, rematch: string | null, circle: string | null, circle_id: string, devices: number[], solo: Solo | null, deleted: boolean}} GameSummary
 * @typedef {{cards: string | string[], phase: string, aside?: string | string[] | null}} HandForPhase
 * @typedef {"hints" | "undo" | "bot"} Help
 * @typedef {{move: string, reason: string}} Hint
 * @typedef {{person: number, name: string, replaces: number | null}} JoinRequest
 * @typedef {{approve: boolean, head_start?: number | null, points?: number | null, replaces?: number | null}} JoinVerdict
 * @typedef {{token: string | null, id: number}} Joined
 * @typedef {{room: string, token: string}} KeptToken
 * @typedef {"set" | "run" | "color" | "colorrun" | "parity" | "colorparity"} Kind
 * @typedef {{bot?: boolean, end?: boolean}} Leaving
 * @typedef {"take" | "draw" | "open" | "keep" | "wild" | "go_out" | "gift" | "points" | "choice"} Lesson
 * @typedef {{lesson: Lesson, count: number}} LessonCount
 * @typedef {{text: Stretch[], phase: string | null, problem: string | null}} ListLine
 * @typedef {{events: LoggedEvent[]}} Log
 * @typedef {{kind: "turn_up" | "choose" | "draw" | "take" | "open" | "hit" | "discard" | "skip" | "lost_turn" | "reshuffle", seat: number, cards: string[], target: number | null, wilds?: number[], timer?: boolean}} LoggedEvent
 * @typedef {{wilds: number, wilds_expected: number, wilds_spread: number, missing: number, missing_expected: number, missing_spread: number}} Luck
 * @typedef {{players: Luck[]}} LuckOfAll
 * @typedef {{code: string, token: string}} MadeGame
 * @typedef {"read" | "passed_over" | "unknown"} Mark
 * @typedef {{owner: number, kind: Kind, cards: string[], low: number, high: number, color: Color | null, parity: Parity | null}} Meld
 * @typedef {{name?: string | null, look?: number | null}} MemberChange
 * @typedef {{id: number, person: number, name: string, vouchers: Person[], approved_by: string | null, member: number}} MemberClaim
 * @typedef {{person: number, approved_by: string, until: number, member: number}} MemberHandover
 * @typedef {{rivals: Rivalry[], recent: RecentGame[], stuck_on: StickingPhase | null, head_start_games: number, head_start_wins: number}} MemberResults
 * @typedef {{token: string, claim: number | null}} MemberToken
 * @typedef {{id: number, name: string, look: number, phone: boolean, games: number, wins: number, expected_wins: number, head_start: number, suggested_head_start: number | null, vouchers: number[]}} Member
 * @typedef {{into: number}} Merge
 * @typedef {{round: number, move: number, played: string, text: string, position: Position, played_end: TurnEnd | null, better: string, cost: number, clear: boolean, better_end: TurnEnd | null}} Mistake
 * @typedef {{snapshot: Snapshot, left_behind: number}} MovedPhone
 * @typedef {{missing: number, groups: ((string | null)[])[]}} Nearest
 * @typedef {{name: string, member: string, attempt?: string | null}} NewCircle
 * @typedef {{members: number[], rules?: any, guests?: string[] | null, head_start?: number[] | null, attempt?: string | null}} NewCirclePad
 * @typedef {{members: number[], rules?: any, settings?: SettingsChange | null, device?: number | null, hints_for?: number[] | null, attempt?: string | null}} NewCircleTable
 * @typedef {{seat: number, attempt?: string | null}} NewClaim
 * @typedef {{person: number}} NewCompanion
 * @typedef {{name?: string | null, replaces?: number | null, attempt?: string | null}} NewJoinRequest
 * @typedef {{name: string, phone?: boolean, attempt?: string | null}} NewMember
 * @typedef {{member: number, attempt?: string | null}} NewMemberClaim
 * @typedef {{move: string, ply: number}} NewMove
 * @typedef {{players: string[], rules?: any, head_start?: number[] | null, attempt?: string | null}} NewPad
 * @typedef {{name: string, phase?: number | null, points?: number, member?: number | null, head_start?: number | null, attempt?: string | null}} NewPlayer
 * @typedef {{reaction: Reaction}} NewReaction
 * @typedef {{rules?: any, settings?: SettingsChange | null, attempt?: string | null}} NewScreenTable
 * @typedef {{name?: string | null, bot?: string | null, member?: number | null, head_start?: number | null, points?: number | null, replaces?: number | null, attempt?: string | null}} NewSeat
 * @typedef {{name: string, game: SoloGame, key?: string, settings?: SettingsChange | null, attempt?: string | null}} NewSoloGame
 * @typedef {{name: string, rules?: any, settings?: SettingsChange | null, attempt?: string | null}} NewTable
 * @typedef {{seat: number, id: number, token: string}} NewcomersSeat
 * @typedef {{code: string}} NextRoom
 * @typedef {"let_in" | "taken_back" | "no_phone" | "left" | "removed" | "merged" | "returned" | "left_game" | "left_no_bot" | "unseated" | "left_out" | "back" | "joined" | "not_let_in" | "keeps_pad"} NoticeKind
 * @typedef {{kind: NoticeKind, at: number, person: Person, by: Person | null}} Notice
 * @typedef {{has_room: boolean, head_start: number, points: number, bots: number[]}} Offer
 * @typedef {{move: string, melds: Meld[]}} Opening
 * @typedef {{openings: Opening[]}} Openings
 * @typedef {"best" | "better" | "alike" | "worse" | "missed"} Outcome
 * @typedef {{id: string, tokens: OwnToken[], founder: number, screen: number | null, name: string | null, code: string | null, members: Person[], deleted_name: string | null, claims: Claim[], notices: Notice[]}} OwnCircle
 * @typedef {{circles: OwnCircle[], games: FoundGame[]}} OwnGames
 * @typedef {{value: any, at: number}} OwnItem
 * @typedef {{token: string, id: number, seat: number | null}} OwnSeat
 * @typedef {{room: string, token: string, state: TokenState, person: Person, claim: number | null}} OwnToken
 * @typedef {"slow" | "normal" | "fast" | "instant"} Pace
 * @typedef {{order?: number[] | null, dealer?: number | null}} PadChange
 * @typedef {{name: string, playing: boolean, left: boolean, choices: number[], look: number, member: number | null, late: boolean, removed: boolean, joined: number, start: Standing, head_start: number}} PadPlayer
 * @typedef {{round: number, code: string, seats: number[]}} PadQuestion
 * @typedef {{opened: boolean, points: number | null, phase?: number | null}} PadResult
 * @typedef {{results: (PadResult | null)[], first: number | null, out: number | null, standings: Standing[], tie_break: boolean, ignored: boolean, dealer: number}} PadRound
 * @typedef {{ticket: string, name?: string | null, attempt?: string | null}} PadTicket
 * @typedef {{keeper: boolean, powers: Power[], circle: string | null, circle_id: string, founder: number, notices: Notice[], code: string, version: number, rules: Rules, scored: boolean, players: PadPlayer[], standings: Standing[], winner: number | null, ranking: number[], tied: number[], ended: boolean, leaders: number[], last_placed: Standing | null, order: number[], left: number[], decks: number, dealer: number, chosen_dealer: number | null, next_round: number, next_pad: string | null, question: PadQuestion | null, removed_rounds: RemovedRound[], kept_by: Person, owner: number | null, rounds: PadRound[]}} Pad
 * @typedef {{topic: string, sentences: string[]}} Paragraph
 * @typedef {"even" | "odd"} Parity
 * @typedef {{steps: Step[]}} Path
 * @typedef {{id: number, name: string}} Person
 * @typedef {"fixed" | "any"} PhaseOrder
 * @typedef {{tokens: KeptToken[], pads?: string[] | null}} Phone
 * @typedef {{state: PhoneMoveState, moved: string[]}} PhoneMoveNews
 * @typedef {"waiting" | "moved" | "expired"} PhoneMoveState
 * @typedef {{ticket: string}} PhoneTicket
 * @typedef {{phase?: number | null, points?: number | null, head_start?: number | null, playing?: boolean | null, name?: string | null}} PlayerChange
 * @typedef {{opened: boolean, points?: number | null, phase?: number | null, cards?: string | string[] | null}} PlayerResult
 * @typedef {{accuracy: number | null, decisions: number, mistakes: Mistake[], fine_moves: Remark[], remarks: BriefRemark[], lessons: LessonCount[], puzzles: Puzzle[], luck: Luck}} PlayerReview
 * @typedef {{name: string, look: number, bot: boolean, member: number | null, done: number, level: string | null, stood_in: boolean, head_start: number}} PlayerSummary
 * @typedef {{seat: number, stage: Stage, goal: number | null, hand: string[], discard: string | null, melds: Meld[], rivals: Rival[]}} Position
 * @typedef {"host" | "end" | "delete" | "restore" | "take_over"} Power
 * @typedef {{key: string}} PushKey
 * @typedef {{rules: any, players: string[], phases: number[], melds: string[], hand: string, drawn: string | null, discard: string | null}} Puzzle
 * @typedef {{puzzle: Puzzle, moves: string[]}} PuzzleTry
 * @typedef {"bravo" | "laugh" | "wow" | "ouch" | "thanks" | "thinking"} Reaction
 * @typedef {{phases: string[] | null, lines: ListLine[]}} ReadList
 * @typedef {{game: GameSummary, place: number | null, players: number}} RecentGame
 * @typedef {{players: string[], bots: (string | null)[], rules: Rules, scored: boolean, winner: number | null, won_by_bot: boolean, rounds: RoundResult[], starts: Standing[], joined: number[], until: (number | null)[], awards: (Award | null)[]}} RecordSummary
 * @typedef {{path: string}} RecoveryLink
 * @typedef {"mistake" | "doubt" | "fine"} RemarkKind
 * @typedef {{round: number, move: number, played: string, text: string, position: Position, played_end: TurnEnd | null}} Remark
 * @typedef {{id: number, number: number, results: (PadResult | null)[], at: number}} RemovedRound
 * @typedef {{frames: Frame[], frame_count: number, phases: number[], dealer: number}} Replay
 * @typedef {{position: Position, legal: string[], outcome: Outcome | null, text: string | null}} Retry
 * @typedef {{players: PlayerReview[]}} Review
 * @typedef {{seat: number, cards: number, opened: boolean}} Rival
 * @typedef {{member: number, games?: number, ahead?: number, behind?: number}} Rivalry
 * @typedef {{kind: string, code: string, name: string | null, changed_at: number, players: string[], people: string[], is_deleted: boolean}} RoomOfPeople
 * @typedef {{rooms: RoomOfPeople[]}} RoomsOfPeople
 * @typedef {{absent: number[], joining: number[], leaving: number[]}} Roster
 * @typedef {{round: number, goals: (number | null)[], out: number | null, openers: number[], hands: string[][], melds: Meld[], last_turn: TableEvent[], before: Standing[], after: Standing[], stalled: boolean, tie_break: boolean}} RoundResult
 * @typedef {{results: (PlayerResult | null)[], first?: number | null, out?: number | null}} RoundResults
 * @typedef {{switch: string, value: string, count: number}} RuleChange
 * @typedef {{rules: any}} RulesToCheck
 * @typedef {{preset: string, first_opener_hits: boolean, first_must_open: boolean, skips_stack: boolean, winner: Winner, skip_target: SkipTarget, always_advance: boolean, phases: string[], phase_order: PhaseOrder, card_points: CardPoints}} Rules
 * @typedef {{id: string | null, snapshot: Snapshot | null}} SavedPhone
 * @typedef {{turns: number, points: number, opened?: number | null}} Score
 * @typedef {{name?: string | null, look?: number | null, head_start?: number | null}} SeatChange
 * @typedef {{id: number, person: number, name: string, vouchers: Person[], approved_by: string | null, seat: number, seat_id: number}} SeatClaim
 * @typedef {{person: number, approved_by: string, until: number, seat: number, seat_id: number}} SeatHandover
 * @typedef {{accuracy: number | null, decisions: number, mistakes: Mistake[], fine_moves: Remark[], remarks: BriefRemark[], lessons: LessonCount[], puzzles: Puzzle[]}} SeatReview
 * @typedef {{id: number, name: string, bot: string | null, stand_in: boolean, away: boolean, awaited: boolean, phase: number, points: number, completed: number[], left: number[], goal: number | null, cards: number, opened: boolean, skips: number, playing: boolean, look: number, member: number | null, has_left: boolean, timeouts: number, hints: boolean, person: number | null, companion: number | null, phone: boolean, head_start: number, late: boolean, former: number | null}} Seat
 * @typedef {{pace: Pace, timer: number, hints: boolean, undo?: boolean}} Settings
 * @typedef {{pace?: Pace | null, timer?: number | null, hints?: boolean | null, undo?: boolean | null}} SettingsChange
 * @typedef {"starting" | "on" | "failed"} Sharing
 * @typedef {{seat: number, reaction: Reaction, at: number}} ShownReaction
 * @typedef {"any" | "next"} SkipTarget
 * @typedef {{tokens: DatedToken[], own: Record<string, OwnItem>}} Snapshot
 * @typedef {"guided" | "daily" | "path"} SoloGame
 * @typedef {{game: SoloGame, key: string, helps: Help[], score?: Score | null, stars?: boolean[] | null}} Solo
 * @typedef {"choose" | "draw" | "play" | "over"} Stage
 * @typedef {{phase: number, points: number, completed: number[], left: number[]}} Standing
 * @typedef {"lobby" | "playing" | "finished" | "abandoned"} Status
 * @typedef {{key: string, rules: Rules, rivals: string[], wins: number}} Step
 * @typedef {{phase: string, rounds: number, made: number}} StickingPhase
 * @typedef {{member: number, wins: number}} Streak
 * @typedef {{text: string, mark: Mark}} Stretch
 * @typedef {{rules?: any, settings?: SettingsChange | null, order?: number[] | null}} TableChange
 * @typedef {{kind: "turn_up" | "choose" | "draw" | "take" | "open" | "hit" | "discard" | "skip" | "lost_turn" | "reshuffle", seat: number, cards: string[], target: number | null}} TableEvent
 * @typedef {{seat: number | null, hand: string[], legal: string[], drawn: string | null, can_undo: boolean, hints_allowed: boolean, next_turn_hits: string[], hand_hidden: boolean, powers: Power[], version: number, turn: number | null, ply: number, stage: Stage | null, draw_pile: number, discard: string | null, event_count: number, code: string, status: Status, host: number | null, owner: number | null, settings: Settings, winner: number | null, ranking: number[], round: number, dealer: number | null, tie_break: boolean, waiting_for: number[], rematch: string | null, assisted: boolean, solo: Solo | null, paused: boolean, reactions: ShownReaction[], circle: string | null, circle_id: string, founder: number, notices: Notice[], claims: SeatClaim[], handovers: SeatHandover[], vouchers: number[][], join_requests: JoinRequest[], rules: Rules, scored: boolean, last_round: RoundResult | null, roster: Roster, leaders: number[], won_by_bot: boolean, offer: Offer | null, seats: Seat[], melds: Meld[], events: TableEvent[], time_left: number | null}} Table
 * @typedef {{ticket: string}} Ticket
 * @typedef {{ticket: string, attempt?: string | null}} TicketToRedeem
 * @typedef {{token: string}} Token
 * @typedef {"live" | "waiting" | "former" | "departed"} TokenState
 * @typedef {{tokens?: string[] | null}} TokensToTry
 * @typedef {{laid: Meld[], discard: string | null, kept: string[]}} TurnEnd
 * @typedef {{text: string}} TypedList
 * @typedef {{ply: number}} Undo
 * @typedef {{approve: boolean}} Verdict
 * @typedef {{id: number, token: string}} WaitingClaim
 * @typedef {{person: number, token: string | null}} WaitingToJoin
 * @typedef {"first_to_open" | "first_out" | "fewest_points"} Winner
 * @typedef {{
 *   describe_server: Record<string, never>,
 *   make_circle: NewCircle,
 *   show_circle: {code: string, start: number | null},
 *   change_circle: {code: string} & CircleChange,
 *   delete_circle: {code: string},
 *   claim_member: {code: string} & NewMemberClaim,
 *   answer_member_claim: {code: string, claim_id: number} & Verdict,
 *   cancel_member_claim: {code: string, claim_id: number},
 *   show_daily_board: {code: string},
 *   post_daily_result: {code: string, day: string} & DailyResult,
 *   replace_link: {code: string},
 *   add_member: {code: string} & NewMember,
 *   change_member: {code: string, member: number} & MemberChange,
 *   remove_member: {code: string, member: number},
 *   merge_members: {code: string, member: number} & Merge,
 *   drop_phone: {code: string, member: number} & Companion,
 *   restore_member: {code: string, member: number},
 *   show_member_results: {code: string, member: number},
 *   issue_link_back: {code: string, member: number},
 *   make_circle_pad: {code: string} & NewCirclePad,
 *   subscribe_member: {code: string} & {endpoint: string, keys: {p256dh: string, auth: string}},
 *   unsubscribe_member: {code: string},
 *   reclaim_member: {code: string},
 *   accept_handover: {code: string},
 *   restore_circle: {code: string},
 *   make_circle_table: {code: string} & NewCircleTable,
 *   issue_member_ticket: {code: string},
 *   redeem_member_ticket: {code: string} & TicketToRedeem,
 *   look_up_code: {typed: string},
 *   list_own_games: Phone,
 *   find_nearest: HandForPhase,
 *   describe_computer: Record<string, never>,
 *   save_backup: Record<string, never>,
 *   let_phones_in: Record<string, never>,
 *   recover_place: {code: string, name: string},
 *   find_rooms: {typed?: string},
 *   stop_server: Record<string, never>,
 *   start_tunnel: {service: string},
 *   stop_tunnel: Record<string, never>,
 *   make_pad: NewPad,
 *   show_pad: {code: string},
 *   change_pad: {code: string} & PadChange,
 *   delete_pad: {code: string},
 *   make_circle_of_pad: {code: string} & CircleOfPad,
 *   end_pad: {code: string},
 *   resume_pad: {code: string},
 *   export_pad: {code: string, lang: string | null},
 *   export_workbook: {code: string, lang: string | null},
 *   add_player: {code: string} & NewPlayer,
 *   change_player: {code: string, seat: number} & PlayerChange,
 *   remove_player: {code: string, seat: number},
 *   next_pad: {code: string},
 *   restore_round: {code: string, removal: number},
 *   restore_pad: {code: string},
 *   enter_round: {code: string, n: number} & RoundResults,
 *   remove_round: {code: string, n: number},
 *   summarize_pad: {code: string} & TokensToTry,
 *   keep_circle_pad: {code: string},
 *   issue_pad_ticket: {code: string},
 *   redeem_pad_ticket: {code: string} & PadTicket,
 *   give_password: {password: string},
 *   read_list: TypedList,
 *   fetch_phone: Record<string, never>,
 *   save_phone: {tokens: ({room: string, token: string, at: number})[], own: Record<string, {value: any, at: number}>, id?: string | null, forgotten?: string[]},
 *   issue_phone_ticket: {tokens: ({room: string, token: string, at: number})[], own: Record<string, {value: any, at: number}>, replaces?: string | null},
 *   check_phone_ticket: {ticket: string},
 *   redeem_phone_ticket: {ticket: string, attempt: string},
 *   show_push_key: Record<string, never>,
 *   draw_qr_code: {text: string},
 *   measure_luck: {file: Blob},
 *   try_puzzle: PuzzleTry,
 *   replay: {round: number, start: number | null} & {file: Blob},
 *   retry: {round: number, move: number, moves: string | null} & {file: Blob},
 *   review: {file: Blob},
 *   review_seat: {seat: number} & {file: Blob},
 *   summarize_record: {file: Blob},
 *   check_rules: RulesToCheck,
 *   make_solo_table: NewSoloGame,
 *   show_par: {day: string},
 *   show_path: Record<string, never>,
 *   make_table: NewTable,
 *   make_screen_table: NewScreenTable,
 *   show_table: {code: string},
 *   change_table: {code: string} & TableChange,
 *   delete_table: {code: string},
 *   make_circle_of_table: {code: string} & CircleOfTable,
 *   claim_seat: {code: string} & NewClaim,
 *   cancel_claim: {code: string, claim_id: number},
 *   answer_claim: {code: string, claim_id: number} & Verdict,
 *   end_game: {code: string},
 *   give_hint: {code: string},
 *   ask_to_join: {code: string} & NewJoinRequest,
 *   answer_join_request: {code: string, person: number} & JoinVerdict,
 *   withdraw_join_request: {code: string, person: number},
 *   leave_game: {code: string} & Leaving,
 *   show_log: {code: string},
 *   make_move: {code: string} & NewMove,
 *   list_openings: {code: string} & ChosenCards,
 *   play_by_program: {code: string},
 *   play_in_person: {code: string},
 *   subscribe_seat: {code: string} & {endpoint: string, keys: {p256dh: string, auth: string}},
 *   unsubscribe_seat: {code: string},
 *   react: {code: string} & NewReaction,
 *   reclaim_seat: {code: string},
 *   show_record: {code: string},
 *   save_record: {code: string},
 *   rematch: {code: string},
 *   restore_table: {code: string},
 *   resume_timer: {code: string},
 *   add_seat: {code: string} & NewSeat,
 *   change_seat: {code: string, seat_id: number} & SeatChange,
 *   remove_seat: {code: string, seat_id: number},
 *   change_companion: {code: string, seat_id: number} & NewCompanion,
 *   allow_hints: {code: string, seat_id: number},
 *   withdraw_hints: {code: string, seat_id: number},
 *   go_on_without: {code: string, seat_id: number},
 *   return_to_game: {code: string, seat_id: number},
 *   hand_to_bot: {code: string, seat_id: number},
 *   take_from_bot: {code: string, seat_id: number},
 *   start_game: {code: string},
 *   summarize_table: {code: string} & TokensToTry,
 *   issue_seat_ticket: {code: string},
 *   redeem_seat_ticket: {code: string} & TicketToRedeem,
 *   undo_move: {code: string} & Undo,
 * }} Requests
 * @typedef {{
 *   describe_server: About,
 *   make_circle: Founded,
 *   show_circle: Circle,
 *   change_circle: Circle,
 *   delete_circle: any,
 *   claim_member: WaitingClaim,
 *   answer_member_claim: Circle,
 *   cancel_member_claim: any,
 *   show_daily_board: DailyBoard,
 *   post_daily_result: DailyBoard,
 *   replace_link: Circle,
 *   add_member: Joined,
 *   change_member: Circle,
 *   remove_member: any,
 *   merge_members: Circle,
 *   drop_phone: any,
 *   restore_member: Circle,
 *   show_member_results: MemberResults,
 *   issue_link_back: Ticket,
 *   make_circle_pad: NextRoom,
 *   subscribe_member: any,
 *   unsubscribe_member: any,
 *   reclaim_member: Circle,
 *   accept_handover: any,
 *   restore_circle: Circle,
 *   make_circle_table: NextRoom,
 *   issue_member_ticket: Ticket,
 *   redeem_member_ticket: MemberToken,
 *   look_up_code: FoundRoom,
 *   list_own_games: OwnGames,
 *   find_nearest: Nearest,
 *   describe_computer: Computer,
 *   save_backup: any,
 *   let_phones_in: any,
 *   recover_place: RecoveryLink,
 *   find_rooms: RoomsOfPeople,
 *   stop_server: any,
 *   start_tunnel: any,
 *   stop_tunnel: any,
 *   make_pad: MadeGame,
 *   show_pad: Pad,
 *   change_pad: Pad,
 *   delete_pad: any,
 *   make_circle_of_pad: NextRoom,
 *   end_pad: Pad,
 *   resume_pad: Pad,
 *   export_pad: any,
 *   export_workbook: any,
 *   add_player: Pad,
 *   change_player: Pad,
 *   remove_player: Pad,
 *   next_pad: NextRoom,
 *   restore_round: Pad,
 *   restore_pad: Pad,
 *   enter_round: Pad,
 *   remove_round: Pad,
 *   summarize_pad: FoundGame,
 *   keep_circle_pad: Pad,
 *   issue_pad_ticket: Ticket,
 *   redeem_pad_ticket: Token,
 *   give_password: any,
 *   read_list: ReadList,
 *   fetch_phone: Snapshot,
 *   save_phone: SavedPhone,
 *   issue_phone_ticket: PhoneTicket,
 *   check_phone_ticket: PhoneMoveNews,
 *   redeem_phone_ticket: MovedPhone,
 *   show_push_key: PushKey,
 *   draw_qr_code: any,
 *   measure_luck: LuckOfAll,
 *   try_puzzle: Retry,
 *   replay: Replay,
 *   retry: Retry,
 *   review: Review,
 *   review_seat: SeatReview,
 *   summarize_record: RecordSummary,
 *   check_rules: CheckedRules,
 *   make_solo_table: MadeGame,
 *   show_par: Score,
 *   show_path: Path,
 *   make_table: MadeGame,
 *   make_screen_table: MadeGame,
 *   show_table: Table,
 *   change_table: Table,
 *   delete_table: any,
 *   make_circle_of_table: NextRoom,
 *   claim_seat: WaitingClaim,
 *   cancel_claim: any,
 *   answer_claim: Table,
 *   end_game: Table,
 *   give_hint: Hint,
 *   ask_to_join: WaitingToJoin,
 *   answer_join_request: Table,
 *   withdraw_join_request: any,
 *   leave_game: any,
 *   show_log: Log,
 *   make_move: Table,
 *   list_openings: Openings,
 *   play_by_program: Table,
 *   play_in_person: Table,
 *   subscribe_seat: any,
 *   unsubscribe_seat: any,
 *   react: any,
 *   reclaim_seat: Table,
 *   show_record: any,
 *   save_record: any,
 *   rematch: NextRoom,
 *   restore_table: Table,
 *   resume_timer: Table,
 *   add_seat: NewcomersSeat | AddedSeat,
 *   change_seat: Table,
 *   remove_seat: any,
 *   change_companion: Table,
 *   allow_hints: Table,
 *   withdraw_hints: Table,
 *   go_on_without: Table,
 *   return_to_game: Table,
 *   hand_to_bot: Table,
 *   take_from_bot: Table,
 *   start_game: Table,
 *   summarize_table: FoundGame,
 *   issue_seat_ticket: Ticket,
 *   redeem_seat_ticket: Token,
 *   undo_move: Table,
 * }} Answers
 */

export {};
