"""The limits and waiting times of a server. `docs/hosting.md` states them."""

BODY_BYTES = 16_384
LARGE_BODY_BYTES = 65_536
"""For an operation that takes all of a phone's tokens."""
PHONE_BYTES = 2_097_152
"""Of a whole phone as JSON: in a request, in its copy, and in a link that moves it."""
PHONE_TOKENS = 10_000
PHONE_BLOCK_BYTES = 4_096
HEADER_BYTES = 65_536
PIPELINED_REQUESTS = 500
MESSAGE_BYTES = BODY_BYTES
CONNECTIONS_ON_WINDOWS = 500
"""Python's `select` takes 512 sockets there."""
SOCKETS_PER_SEAT = 20
SPECTATORS_PER_ROOM = 100
SOCKETS_PER_ADDRESS = 500
UNSENT_BYTES = 16_384
"""With more than this waiting for it, a socket is sent nothing new."""
ALL_UNSENT_BYTES = 33_554_432
"""For all connections that lag. Past it, those that have lagged longest are dropped."""

# So many, in so many seconds.
NEW_ROOMS = (1_000, 3_600)
WRONG_CODES = (120, 600)
CLAIMS = (60, 600)
LOOK_BACKS = (300, 600)
PASSWORDS = (10, 600)
QR_CODES = (300, 600)
SUBSCRIPTIONS = (300, 600)
PHONE_REQUESTS = (1_200, 600)
PHONE_MOVES = (60, 600)
PHONE_BLOCKS = (2_500, 86_400)
"""By which the stored phones grow."""
SOCKET_MESSAGES = (100, 10)
"""Apart from calls."""

FREE_LOOP_SECONDS = 0.002
"""How long a call may hold the event loop at a stretch before its address is charged."""
LOOP_SHARE = 0.05
LOOP_BURST_SECONDS = 0.5
"""An address may use so much at once, and then that share of the loop's time."""

# Jobs waiting or running: in all, and for one address. Then the seconds that one may run.
TURN_JOBS = (512, 16, 10.0)
RECORD_JOBS = (64, 16, 20.0)
REVIEW_JOBS = (24, 8, 90.0)
ABANDONED_JOB_SECONDS = 1.0
"""Most jobs end sooner than a new worker would start."""

PUSH_SERVICES = (
    r"https://(?:fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)
"""The origins of Chrome's, Chromium's, Firefox's, Safari's and Edge's, as a pattern."""
PUSH_ADDRESS_LENGTH = 2_000
PUSHES_UNDER_WAY = 1_000
PUSH_SECONDS = 10.0
PUSH_KEPT_SECONDS = 3 * 86_400
PUSH_TOKEN_SECONDS = 3_600
"""Apple asks for a new signature no more often than this."""
PUSH_REASON_BYTES = 300

PASSWORD_KEPT_SECONDS = 400 * 86_400
"""The longest that a browser keeps a cookie."""
PHONE_KEPT_SECONDS = 400 * 86_400
PHONE_ERASING_SECONDS = 600.0

TUNNEL_LINKS = 10
"""Of those that a tunnel prints, how many are checked at a time."""
TUNNEL_LINK_SECONDS = 45.0
TUNNEL_GIVE_UP_SECONDS = 240.0
"""With no working link for this much longer, the tunnel is restarted."""
TUNNEL_NAME_SECONDS = 7.0
TUNNEL_PAUSE_SECONDS = (1.0, 60.0)
"""Before a restart: the first, and the longest."""
TUNNEL_WATCH = (60.0, 5)
"""A working link is checked this often, and after so many failures the tunnel is restarted."""
TUNNEL_STOP_SECONDS = 5.0

REQUEST_SECONDS = 30.0
GREETING_SECONDS = 10.0
SLOW_READER_SECONDS = 10.0
STORE_SECONDS = 5.0
OTHER_SERVER_SECONDS = 10.0
"""For one that has the same SQLite file to say where it is."""
RETRY_SECONDS = 1.0
HEARTBEAT_SECONDS = 5.0
REPORT_SECONDS = 2.5 * HEARTBEAT_SECONDS
TAKEOVER_SECONDS = 2.0
LOBBY_SECONDS = 7 * 86_400.0
