import { MAX_UPLOAD_BYTES } from '@cairn/protocol';

const MIB = 1024 * 1024;

/** What one gateway admits. `docs/limits.md` states the same. */
export const LIMITS = {
  /** A TCP line, a WebSocket message, or the body of a request that carries no files. */
  messageBytes: 4096,
  uploadBytes: MAX_UPLOAD_BYTES,
  /** Of all the larger requests that are being received or waiting for their answer. */
  uploadingBytes: 64 * MIB,
  seats: 1000,
  tables: 500,
  /** The entries at which a match that was created here is stopped. */
  logLength: 5_000_000,
  /** Of all the live matches of bots in the deployment. A referee needs about as much memory for them as Redis does. */
  liveBytes: 256 * MIB,
  watchedMatches: 1000,
  /** Of all the large matches that are being watched or downloaded. */
  loadedBytes: 256 * MIB,
  connections: 5000,
  connectionsPerAddress: 2500,
  /** Past those two limits, the holder of a seat or of an owner key may still have this many WebSockets. */
  connectionsPerSecret: 4,
  /** A reader that is this far behind gets no update until it has caught up; at the second mark it is cut off. */
  pauseAtUnsentBytes: 64 * 1024,
  cutAtUnsentBytes: 4 * MIB,
};
