// Disks of a test's own, as images, on which to cut the power or run out of room.
import { execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statfsSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { MB } from "@/lib/server/core/database/disk-space";

export interface Disk {
  folder: string;
  /** A second disk that holds only what has been written through to this one. */
  afterPowerCut(): Disk;
  /** Fills the disk with a file of its own. */
  leaveFree(megabytes: number): void;
  makeRoom(): void;
  remove(): void;
}

function run(program: string, ...args: string[]): void {
  execFileSync(program, args, { stdio: "pipe", env: { ...process.env, PATH: `${process.env.PATH}:/usr/sbin:/sbin` } });
}

// By itself ext4 would write its journal every five seconds, and hide a missing fsync.
const EXT4 = ["-o", "loop,commit=600"];

function mounted(makeImage: (image: string) => void, options = EXT4): Disk {
  const home = mkdtempSync(path.join(tmpdir(), "motorpool-disk-"));
  const [image, folder] = [path.join(home, "image"), path.join(home, "mounted")];
  try {
    mkdirSync(folder);
    makeImage(image);
    run("mount", ...options, image, folder);
  } catch (error) {
    rmSync(home, { recursive: true });
    throw error;
  }
  const filler = path.join(folder, "filler");
  const makeRoom = (): void => rmSync(filler, { force: true });
  return {
    folder,
    afterPowerCut: () => mounted((copy) => run("cp", "--sparse=always", image, copy)),
    leaveFree(megabytes) {
      makeRoom();
      run("sync", "--file-system", folder);
      const { bavail, bsize } = statfsSync(folder);
      try {
        run("fallocate", "--length", String(bavail * bsize - megabytes * MB), filler);
      } catch (error) {
        // The file's own records take the last blocks.
        if (megabytes > 0) throw error;
      }
    },
    makeRoom,
    remove() {
      run("umount", "--lazy", folder);
      rmSync(home, { recursive: true });
    },
  };
}

export function newDisk(megabytes: number): Disk {
  return mounted((image) => {
    writeFileSync(image, "");
    truncateSync(image, megabytes * MB);
    // No blocks are kept for root, who would otherwise never run out.
    run("mkfs.ext4", "-q", "-m", "0", "-b", "4096", "-E", "lazy_itable_init=0", image);
  });
}

/** As on a USB drive: no hard links, and no permissions. Through FUSE, which needs nothing more of the kernel. */
export function newExfatDisk(megabytes: number): Disk {
  return mounted(
    (image) => {
      writeFileSync(image, "");
      truncateSync(image, megabytes * MB);
      run("mkfs.exfat", image);
    },
    ["-t", "exfat-fuse", "-o", "loop"],
  );
}

/** Why this machine cannot make such a disk, if it cannot. */
export function whyNoDisks(make = newDisk): string | undefined {
  try {
    make(16).remove();
    return undefined;
  } catch (error) {
    return `Disk images cannot be mounted here: ${(error as Error).message.trim().split("\n").slice(0, 2).join(" ")}`;
  }
}

/** The size of the embedded database's write-ahead log. */
export function logMegabytes(dataFolder: string): number {
  const folder = path.join(dataFolder, "database/pg_wal");
  const sizeOf = (name: string): number => statSync(path.join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
  return readdirSync(folder).reduce((sum, name) => sum + sizeOf(name), 0) / MB;
}
