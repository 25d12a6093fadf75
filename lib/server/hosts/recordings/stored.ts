import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { Exit } from "@/lib/api/contract/replays";
import { packFrames, unpackFrames, type Frame, type PackedFrames } from "@/lib/diagnosis/recording/recording";
import type { Offsets } from "@/lib/vehicle/offsets";

/** What a recording's `data` holds. Backups carry it, so a later version must still read this. */
export interface Contents {
  frames: Frame[];
  /** What the fleet had for them at the time. */
  vehicles: { id: string; modelId: string | null; offsets: Offsets | null }[];
}

/** Its `exit` column. `at` is as a frame's. */
export type StoredExit = Exit & { at: number; vehicle: string };

export async function compress({ frames, vehicles }: Contents): Promise<Buffer> {
  return promisify(gzip)(JSON.stringify({ frames: packFrames(frames), vehicles }));
}

export async function decompress(data: Uint8Array): Promise<Contents> {
  const json = (await promisify(gunzip)(data)).toString();
  const { frames, vehicles } = JSON.parse(json) as Omit<Contents, "frames"> & { frames: PackedFrames };
  return { frames: unpackFrames(frames), vehicles };
}
