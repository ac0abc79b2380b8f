// The button's limits and times. The bundler writes each number in where it is used.

export const PATIENCE = 10_000;

export const IDS_PER_REQUEST = 1000;
export const LONGEST_PAUSE_SECONDS = 30;
export const RUSH_MILLIS = 500;

/** How long a write without an answer is still expected, counted from when the service answers again. */
export const LATE_MILLIS = 60_000;
/** How long after a write's reply the stream may still bring a count from before that write. The service takes up to a second. */
export const ECHO_MILLIS = 2000;

/** A day. An older click is not repeated, so it need not be remembered. */
export const KEPT_MILLIS = 86_400_000;
export const CLICKS_KEPT = 32;

export const BETWEEN_CLAIMS_MILLIS = 5000;

export const MOST_STREAMS = 3;
export const IDS_PER_STREAM = 200;
/** Many proxies take 8 KB for the address and the headers together. */
export const LONGEST_ID_LIST = 6000;
export const BETWEEN_LOADS_MILLIS = 2000;
