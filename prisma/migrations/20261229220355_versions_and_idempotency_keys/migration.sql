-- AlterTable
ALTER TABLE "Character" ADD COLUMN     "version" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Group" ADD COLUMN     "version" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Host" ADD COLUMN     "version" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "User" ADD COLUMN     "version" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Vehicle" ADD COLUMN     "version" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "VehicleModel" ADD COLUMN     "version" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "FieldChange" (
    "tableName" TEXT NOT NULL,
    "rowId" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "change" INTEGER NOT NULL,

    CONSTRAINT "FieldChange_pkey" PRIMARY KEY ("tableName","rowId","field")
);

-- CreateTable
CREATE TABLE "IdempotencyKey" (
    "hash" TEXT NOT NULL,
    "requestHash" TEXT NOT NULL,
    "receipt" JSONB NOT NULL,
    "answer" TEXT,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "IdempotencyKey_pkey" PRIMARY KEY ("hash")
);

-- CreateIndex
CREATE INDEX "IdempotencyKey_expiresAt_idx" ON "IdempotencyKey"("expiresAt");

-- Whatever edits a row (a form, a sheet, a host, an undo) does so in a change, whose number the counter then holds.
CREATE OR REPLACE FUNCTION motorpool_version() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.version := (SELECT number FROM "ChangeCounter");
  INSERT INTO "FieldChange" ("tableName", "rowId", field, change)
  SELECT TG_TABLE_NAME, NEW.id, field, NEW.version FROM to_jsonb(OLD) was, to_jsonb(NEW) becomes, unnest(TG_ARGV) field
  WHERE was -> field <> becomes -> field
  ON CONFLICT ("tableName", "rowId", field) DO UPDATE SET change = excluded.change;
  RETURN NEW;
END $$;

CREATE TRIGGER versioned BEFORE UPDATE ON "Character" FOR EACH ROW
  WHEN ((OLD."name", OLD."steamId") IS DISTINCT FROM (NEW."name", NEW."steamId"))
  EXECUTE FUNCTION motorpool_version('name', 'steamId');

CREATE TRIGGER versioned BEFORE UPDATE ON "Vehicle" FOR EACH ROW
  WHEN ((OLD."plate", OLD."modelId", OLD."driverSeatOffset", OLD."passengerSeatOffset", OLD."exitOffset") IS DISTINCT FROM (NEW."plate", NEW."modelId", NEW."driverSeatOffset", NEW."passengerSeatOffset", NEW."exitOffset"))
  EXECUTE FUNCTION motorpool_version('plate', 'modelId', 'driverSeatOffset', 'passengerSeatOffset', 'exitOffset');

CREATE TRIGGER versioned BEFORE UPDATE ON "Group" FOR EACH ROW
  WHEN ((OLD."name") IS DISTINCT FROM (NEW."name"))
  EXECUTE FUNCTION motorpool_version('name');

CREATE TRIGGER versioned BEFORE UPDATE ON "User" FOR EACH ROW
  WHEN ((OLD."name", OLD."roles", OLD."disabledAt") IS DISTINCT FROM (NEW."name", NEW."roles", NEW."disabledAt"))
  EXECUTE FUNCTION motorpool_version('name', 'roles', 'disabledAt');

CREATE TRIGGER versioned BEFORE UPDATE ON "Host" FOR EACH ROW
  WHEN ((OLD."name") IS DISTINCT FROM (NEW."name"))
  EXECUTE FUNCTION motorpool_version('name');

CREATE TRIGGER versioned BEFORE UPDATE ON "VehicleModel" FOR EACH ROW
  WHEN ((OLD."name") IS DISTINCT FROM (NEW."name"))
  EXECUTE FUNCTION motorpool_version('name');
