-- CreateTable
CREATE TABLE "Recording" (
    "id" TEXT NOT NULL,
    "characterId" TEXT NOT NULL,
    "startedAt" TIMESTAMPTZ(3) NOT NULL,
    "hostId" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "simulated" BOOLEAN NOT NULL,
    "data" BYTEA NOT NULL,
    "size" INTEGER NOT NULL,
    "exit" JSONB,
    "modelId" TEXT,

    CONSTRAINT "Recording_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Recording_modelId_simulated_startedAt_idx" ON "Recording"("modelId", "simulated", "startedAt" DESC);

-- CreateIndex
CREATE UNIQUE INDEX "Recording_characterId_startedAt_hostId_code_key" ON "Recording"("characterId", "startedAt", "hostId", "code");

-- AddForeignKey
ALTER TABLE "Recording" ADD CONSTRAINT "Recording_characterId_startedAt_hostId_code_fkey" FOREIGN KEY ("characterId", "startedAt", "hostId", "code") REFERENCES "FindingRecord"("characterId", "startedAt", "hostId", "code") ON DELETE CASCADE ON UPDATE CASCADE;
