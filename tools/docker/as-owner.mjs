// Runs the command as the owner of the mounted folder, so that this user can read and delete its output.
import { statSync } from 'node:fs';
import { createRequire } from 'node:module';

if (process.getuid?.() === 0) {
  const { uid, gid } = statSync('.');
  process.setgroups?.([gid]);
  process.setgid?.(gid);
  process.setuid?.(uid);
}
createRequire(import.meta.url)('./cli.js');
