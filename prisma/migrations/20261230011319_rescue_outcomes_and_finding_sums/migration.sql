-- AlterEnum
ALTER TYPE "CommandStatus" ADD VALUE 'unconfirmed';
ALTER TYPE "CommandStatus" ADD VALUE 'left';
ALTER TYPE "CommandStatus" ADD VALUE 'cancelled';

-- DropIndex
DROP INDEX "FindingRecord_modelId_idx";

-- AlterTable
ALTER TABLE "FindingRecord" ADD COLUMN     "rescued" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "sequence" DOUBLE PRECISION NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "HostCommand" ADD COLUMN     "baseline" JSONB,
ADD COLUMN     "endedAt" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "FindingsByModel" (
    "modelId" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "simulated" BOOLEAN NOT NULL,
    "count" INTEGER NOT NULL,
    "rescued" INTEGER NOT NULL,
    "lastAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "FindingsByModel_pkey" PRIMARY KEY ("modelId","code","cause","simulated")
);

-- CreateTable
CREATE TABLE "FindingsByTime" (
    "simulated" BOOLEAN NOT NULL,
    "quarter" TIMESTAMPTZ(3) NOT NULL,
    "code" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "ended" INTEGER NOT NULL,
    "seconds" DOUBLE PRECISION NOT NULL,
    "overHalfMinute" INTEGER NOT NULL,
    "overTwoMinutes" INTEGER NOT NULL,
    "overTenMinutes" INTEGER NOT NULL,

    CONSTRAINT "FindingsByTime_pkey" PRIMARY KEY ("simulated","quarter","code","cause")
);

-- CreateTable
CREATE TABLE "ReportedPlayer" (
    "characterId" TEXT NOT NULL,
    "hostId" TEXT NOT NULL,
    "simulated" BOOLEAN NOT NULL,
    "name" TEXT,
    "steamId" TEXT,
    "search" TEXT NOT NULL,
    "seenAt" TIMESTAMPTZ(3) NOT NULL,
    "stuckAt" TIMESTAMPTZ(3),

    CONSTRAINT "ReportedPlayer_pkey" PRIMARY KEY ("characterId","hostId")
);

-- CreateIndex
CREATE INDEX "FindingRecord_startedAt_idx" ON "FindingRecord"("startedAt");

-- CreateIndex
CREATE INDEX "FindingRecord_modelId_startedAt_idx" ON "FindingRecord"("modelId", "startedAt");

-- CreateIndex
CREATE INDEX "HostCommand_status_endedAt_idx" ON "HostCommand"("status", "endedAt");

-- AddForeignKey
ALTER TABLE "ReportedPlayer" ADD CONSTRAINT "ReportedPlayer_hostId_fkey" FOREIGN KEY ("hostId") REFERENCES "Host"("id") ON DELETE CASCADE ON UPDATE CASCADE;

UPDATE "FindingRecord" f SET rescued = true FROM "HostCommand" c
WHERE c."characterId" = f."characterId" AND c."hostId" = f."hostId"
  AND c."sentAt" BETWEEN f."startedAt" AND coalesce(f."endedAt", 'infinity');

-- Earlier records kept no name, so these are found by id.
INSERT INTO "ReportedPlayer" ("characterId", "hostId", simulated, search, "seenAt", "stuckAt")
SELECT "characterId", "hostId", bool_or(simulated), lower("characterId"), max(at), max(at) FILTER (WHERE stuck)
FROM (
  SELECT "characterId", "hostId", simulated, "startedAt" AS at,
    code IN ('unavailable', 'unsafe-position', 'stuck-in-handoff', 'unlisted-occupant', 'exit-blocked') AS stuck
  FROM "FindingRecord"
  UNION ALL SELECT "characterId", "hostId", simulated, "sentAt", false FROM "HostCommand"
) records GROUP BY 1, 2;

-- The statement that adds records to the sums. `records` selects them with a sign: 1 to add, and -1 to take away.
CREATE OR REPLACE FUNCTION motorpool_sum_findings(records text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
SELECT format($statement$
  WITH records AS NOT MATERIALIZED (
    SELECT *, extract(epoch FROM "endedAt" - "startedAt")::float8 AS seconds FROM (%s) signed
  ), by_model AS (
    INSERT INTO "FindingsByModel" AS old
    SELECT coalesce("modelId", ''), code, coalesce(cause, ''), simulated, sum(sign), sum(sign * rescued::int), max("startedAt")
    FROM records WHERE "vehicleId" IS NOT NULL GROUP BY 1, 2, 3, 4
    HAVING sum(sign) <> 0 OR sum(sign * rescued::int) <> 0
    ON CONFLICT ("modelId", code, cause, simulated) DO UPDATE SET count = old.count + excluded.count,
      rescued = old.rescued + excluded.rescued, "lastAt" = greatest(old."lastAt", excluded."lastAt")
  )
  INSERT INTO "FindingsByTime" AS old
  SELECT simulated, to_timestamp(floor(extract(epoch FROM "startedAt")::float8 / 900) * 900), code, coalesce(cause, ''),
    sum(sign), sum(sign * (seconds IS NOT NULL)::int), coalesce(sum(sign * seconds), 0),
    coalesce(sum(sign) FILTER (WHERE seconds >= 30), 0), coalesce(sum(sign) FILTER (WHERE seconds >= 120), 0),
    coalesce(sum(sign) FILTER (WHERE seconds >= 600), 0)
  FROM records GROUP BY 1, 2, 3, 4
  ON CONFLICT (simulated, quarter, code, cause) DO UPDATE SET count = old.count + excluded.count,
    ended = old.ended + excluded.ended, seconds = old.seconds + excluded.seconds,
    "overHalfMinute" = old."overHalfMinute" + excluded."overHalfMinute",
    "overTwoMinutes" = old."overTwoMinutes" + excluded."overTwoMinutes",
    "overTenMinutes" = old."overTenMinutes" + excluded."overTenMinutes"
$statement$, records)
$$;

CREATE OR REPLACE FUNCTION motorpool_keep_finding_sums() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE motorpool_sum_findings(concat_ws(' UNION ALL ',
    CASE WHEN TG_OP <> 'DELETE' THEN 'SELECT *, 1 AS sign FROM added' END,
    CASE WHEN TG_OP <> 'INSERT' THEN 'SELECT *, -1 AS sign FROM removed' END));
  RETURN NULL;
END $$;

DO $$ BEGIN EXECUTE motorpool_sum_findings('SELECT *, 1 AS sign FROM "FindingRecord"'); END $$;

-- One writer at a time, since two would lock the records and their sums in different orders, and deadlock.
CREATE OR REPLACE FUNCTION motorpool_take_turns() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_advisory_xact_lock(TG_RELID::bigint);
  RETURN NULL;
END $$;

CREATE TRIGGER one_writer BEFORE INSERT OR UPDATE OR DELETE ON "FindingRecord"
  FOR EACH STATEMENT EXECUTE FUNCTION motorpool_take_turns();
CREATE TRIGGER summed_on_insert AFTER INSERT ON "FindingRecord" REFERENCING NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION motorpool_keep_finding_sums();
CREATE TRIGGER summed_on_update AFTER UPDATE ON "FindingRecord" REFERENCING OLD TABLE AS removed NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION motorpool_keep_finding_sums();
CREATE TRIGGER summed_on_delete AFTER DELETE ON "FindingRecord" REFERENCING OLD TABLE AS removed
  FOR EACH STATEMENT EXECUTE FUNCTION motorpool_keep_finding_sums();
