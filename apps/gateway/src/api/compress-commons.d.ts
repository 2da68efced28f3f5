// The package has no types of its own. These are the parts that `zip.ts` uses.
declare module 'compress-commons' {
  import { Transform, type Readable } from 'node:stream';

  export class ZipArchiveEntry {
    constructor(name: string);
    setTime(time: Date): void;
    setUnixMode(mode: number): void;
  }

  export class ZipArchiveOutputStream extends Transform {
    entry(entry: ZipArchiveEntry, source: Readable, done: (error: Error | null) => void): void;
    finish(): void;
  }
}
