import fs from "node:fs";
import { NodeFS } from "@electric-sql/pglite/nodefs";
import { CAN_SYNC_FOLDERS } from "./sync";

/** The parts of Emscripten that are used here. PGlite does not declare them, so tests hold it to them. */
interface Stream {
  nfd: number;
  path: string;
  node: { mode: number };
}
interface Emscripten {
  FS: { isDir(mode: number): boolean };
  NODEFS: {
    /** Turns Node's error into the one that C expects. */
    tryFSOperation(operation: () => void): void;
    stream_ops: { fsync?(stream: Stream): number; write(stream: Stream, ...rest: unknown[]): number };
  };
}

const LOG_SEGMENT = /pg_wal\/[0-9A-F]{24}$/;

/** PGlite's own file system takes an fsync and does nothing. This one passes it on. */
export class DurableFS extends NodeFS {
  /** Written to the write-ahead log since this was last set to 0. */
  loggedBytes = 0;

  override async init(...args: Parameters<NodeFS["init"]>): ReturnType<NodeFS["init"]> {
    const { emscriptenOpts } = await super.init(...args);
    const hook = (module: unknown): void => this.hook(module as Emscripten);
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), hook] } };
  }

  private hook({ FS, NODEFS }: Emscripten): void {
    const { write } = NODEFS.stream_ops;
    NODEFS.stream_ops.write = (stream, ...rest) => {
      const written = write(stream, ...rest);
      if (LOG_SEGMENT.test(stream.path)) this.loggedBytes += written;
      return written;
    };
    NODEFS.stream_ops.fsync = ({ nfd, node }) => {
      if (CAN_SYNC_FOLDERS || !FS.isDir(node.mode)) NODEFS.tryFSOperation(() => fs.fsyncSync(nfd));
      return 0;
    };
  }
}
