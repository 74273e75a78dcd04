"""The limits and waiting times of a server. `docs/hosting/limits.md` states them."""

BODY_BYTES = 16_384
LARGE_BODY_BYTES = 65_536
"""The largest request body of an API call to which a device sends all of its secret tokens."""
PHONE_BYTES = 2_097_152
"""The largest JSON of a phone's tokens and settings, when saved here or moved to a new phone."""
PHONE_TOKENS = 10_000
PHONE_BLOCK_BYTES = 4_096
HEADER_BYTES = 65_536
PIPELINED_REQUESTS = 500
MESSAGE_BYTES = BODY_BYTES
CONNECTIONS_ON_WINDOWS = 500
"""The most open connections on Windows, where Python's `select` takes only 512 sockets."""
SOCKETS_PER_SEAT = 20
SPECTATORS_PER_ROOM = 100
SOCKETS_PER_ADDRESS = 500
UNSENT_BYTES = 16_384
"""A socket with more than this still waiting to be sent is given no new message."""
ALL_UNSENT_BYTES = 33_554_432
"""The most unsent bytes for all slow clients together. Past it, the slowest are disconnected."""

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
"""The rate limit on one IP address's backups of browser data, as (4 KB blocks added, seconds)."""
SOCKET_MESSAGES = (100, 10)
"""The rate limit on one WebSocket's messages other than API calls, as (count, seconds)."""

FREE_LOOP_SECONDS = 0.002
"""How long a call may block the event loop before the time counts against its client's limit."""
LOOP_SHARE = 0.05
LOOP_BURST_SECONDS = 0.5
"""The seconds of event-loop time that one IP address may use in a burst before it is slowed."""

# Jobs waiting or running: in all, and for one address. Then the seconds that one may run.
TURN_JOBS = (512, 16, 10.0)
RECORD_JOBS = (64, 16, 20.0)
REVIEW_JOBS = (24, 8, 90.0)
ABANDONED_JOB_SECONDS = 1.0
"""How long a worker's job may run on after its caller has left, before the worker is killed.

Most jobs end sooner than a new worker could start.
"""

PUSH_SERVICES = (
    r"https://(?:fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)
"""A pattern for the origins of the push services of Chrome, Firefox, Safari and Edge."""
PUSH_ADDRESS_LENGTH = 2_000
PUSHES_UNDER_WAY = 1_000
PUSH_SECONDS = 10.0
PUSH_KEPT_SECONDS = 3 * 86_400
PUSH_TOKEN_SECONDS = 3_600
"""How long a push service's VAPID token is reused. Apple asks for no less than an hour."""
PUSH_REASON_BYTES = 300

PASSWORD_KEPT_SECONDS = 400 * 86_400
"""How long the password's cookie lasts, which is the longest that a browser allows."""
PHONE_KEPT_SECONDS = 400 * 86_400
PHONE_ERASING_SECONDS = 600.0

TUNNEL_LINKS = 10
"""How many of the public URLs that a tunnel program prints are tested at a time."""
TUNNEL_LINK_SECONDS = 45.0
TUNNEL_GIVE_UP_SECONDS = 240.0
"""How much longer to wait for a tunnel's public URL after reporting that none works.

The tunnel's program is then restarted.
"""
TUNNEL_NAME_SECONDS = 7.0
TUNNEL_PAUSE_SECONDS = (1.0, 60.0)
"""The first and the longest pause before a tunnel is restarted."""
TUNNEL_WATCH = (60.0, 5)
"""How a tunnel's working public URL is checked, as (seconds between checks, failures).

After that many failures, the tunnel's program is restarted.
"""
TUNNEL_STOP_SECONDS = 5.0

DISK_RESERVE_BYTES = 100_000_000
"""With less free space than this, no new game is made."""
DISK_CHECK_SECONDS = 600.0
FIRST_BACKUP_SECONDS = 60.0
"""How long after its start a server makes the day's backup, so that the start stays quick."""
SHORTEST_OPERATOR_SECRET = 16
ROOMS_SHOWN_TO_OPERATOR = 20

REQUEST_SECONDS = 30.0
GREETING_SECONDS = 10.0
SLOW_READER_SECONDS = 10.0
STORE_SECONDS = 5.0
OTHER_SERVER_SECONDS = 10.0
"""How long to wait for another server that has locked the SQLite file to start up or to stop."""
RETRY_SECONDS = 1.0
HEARTBEAT_SECONDS = 5.0
REPORT_SECONDS = 2.5 * HEARTBEAT_SECONDS
TAKEOVER_SECONDS = 2.0
LOBBY_SECONDS = 7 * 86_400.0
