// Runs the command as whoever owns the mounted folder, so that its results are theirs to read and remove.
import { statSync } from 'node:fs';
import { createRequire } from 'node:module';

if (process.getuid?.() === 0) {
  const { uid, gid } = statSync('.');
  process.setgroups?.([gid]);
  process.setgid?.(gid);
  process.setuid?.(uid);
}
createRequire(import.meta.url)('./cli.js');
