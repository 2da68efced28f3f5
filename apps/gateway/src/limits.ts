import { MAX_UPLOAD_BYTES } from '@cairn/protocol';

const MIB = 1024 * 1024;

/** The limits of one gateway. `docs/limits.md` lists them too. */
export const LIMITS = {
  /** A TCP line, a WebSocket message, or the body of a request that carries no files. */
  messageBytes: 4096,
  uploadBytes: MAX_UPLOAD_BYTES,
  /** The total for all large requests that are being received or handled. */
  uploadingBytes: 64 * MIB,
  seats: 1000,
  tables: 500,
  /** The live matches of all classes' groups together. */
  groups: 2000,
  /** The text of all the files of a class that plays in groups. */
  groupFileChars: 64 * 1024,
  /** How long a person has for a move by default, in a game that sets no deadlines itself. */
  defaultMoveSeconds: 120,
  /** A match that a gateway created is stopped when its log has this many entries. */
  logLength: 5_000_000,
  /** The total in Redis for all live matches of bots. A referee needs about as much memory again. */
  liveBytes: 256 * MIB,
  watchedMatches: 1000,
  /** The total for all large matches that are being watched or downloaded. */
  loadedBytes: 256 * MIB,
  /** A page of frames ends early once it has this many characters. */
  framesLength: 2 * MIB,
  connections: 5000,
  connectionsPerAddress: 2500,
  /** Past those two limits, the holder of a seat or of an owner key may still have this many WebSockets. */
  connectionsPerSecret: 4,
  /** A slow reader's updates are paused at the first limit, and it is disconnected at the second. */
  pauseAtUnsentBytes: 64 * 1024,
  cutAtUnsentBytes: 4 * MIB,
};
