import { workerThread } from "@/lib/server/core/worker-thread";
import type { MeshWorker } from "./meshes.worker";

export const onMeshThread = workerThread<MeshWorker>("meshes");
