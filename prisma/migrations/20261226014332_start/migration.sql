CREATE EXTENSION IF NOT EXISTS pg_trgm;

-- CreateEnum
CREATE TYPE "Level" AS ENUM ('Use', 'Passenger', 'Drive');

-- CreateEnum
CREATE TYPE "GrantEnding" AS ENUM ('revoked', 'replaced', 'transferred', 'removed');

-- CreateEnum
CREATE TYPE "Role" AS ENUM ('admin', 'designer', 'support');

-- CreateTable
CREATE TABLE "ChangeCounter" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "number" INTEGER NOT NULL DEFAULT 0,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "epoch" TEXT NOT NULL DEFAULT (gen_random_uuid())::text,

    CONSTRAINT "ChangeCounter_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "number" INTEGER NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "actorId" TEXT,
    "actorName" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "subjectId" TEXT,
    "summary" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "before" JSONB,
    "after" JSONB,
    "undoable" BOOLEAN NOT NULL,
    "undoes" INTEGER,
    "search" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "AuditEntry_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "VehicleChange" (
    "change" INTEGER NOT NULL,
    "vehicleId" TEXT NOT NULL,

    CONSTRAINT "VehicleChange_pkey" PRIMARY KEY ("change","vehicleId")
);

-- CreateTable
CREATE TABLE "CharacterChange" (
    "change" INTEGER NOT NULL,
    "characterId" TEXT NOT NULL,

    CONSTRAINT "CharacterChange_pkey" PRIMARY KEY ("change","characterId")
);

-- CreateTable
CREATE TABLE "Character" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "steamId" TEXT,
    "search" TEXT COLLATE "C" NOT NULL,
    "demo" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "removedAt" TIMESTAMPTZ(3),
    "removedIn" INTEGER,

    CONSTRAINT "Character_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Vehicle" (
    "id" TEXT NOT NULL,
    "plate" TEXT,
    "modelId" TEXT,
    "reportedModel" TEXT,
    "driverSeatOffset" DOUBLE PRECISION[] DEFAULT ARRAY[]::DOUBLE PRECISION[],
    "passengerSeatOffset" DOUBLE PRECISION[] DEFAULT ARRAY[]::DOUBLE PRECISION[],
    "exitOffset" DOUBLE PRECISION[] DEFAULT ARRAY[]::DOUBLE PRECISION[],
    "search" TEXT COLLATE "C" NOT NULL,
    "demo" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "removedAt" TIMESTAMPTZ(3),
    "removedIn" INTEGER,

    CONSTRAINT "Vehicle_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Group" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "search" TEXT COLLATE "C" NOT NULL,
    "demo" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "removedAt" TIMESTAMPTZ(3),
    "removedIn" INTEGER,

    CONSTRAINT "Group_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Ownership" (
    "id" SERIAL NOT NULL,
    "vehicleId" TEXT NOT NULL,
    "characterId" TEXT NOT NULL,
    "startedAt" TIMESTAMPTZ(3) NOT NULL,
    "startedIn" INTEGER NOT NULL,
    "endedAt" TIMESTAMPTZ(3),
    "endedIn" INTEGER,

    CONSTRAINT "Ownership_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Grant" (
    "id" SERIAL NOT NULL,
    "vehicleId" TEXT NOT NULL,
    "characterId" TEXT,
    "groupId" TEXT,
    "level" "Level" NOT NULL,
    "expiresAt" TIMESTAMPTZ(3),
    "reason" TEXT NOT NULL,
    "givenBy" TEXT NOT NULL,
    "startedAt" TIMESTAMPTZ(3) NOT NULL,
    "startedIn" INTEGER NOT NULL,
    "endedAt" TIMESTAMPTZ(3),
    "endedIn" INTEGER,
    "endedBy" TEXT,
    "ending" "GrantEnding",

    CONSTRAINT "Grant_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Membership" (
    "id" SERIAL NOT NULL,
    "groupId" TEXT NOT NULL,
    "characterId" TEXT NOT NULL,
    "startedAt" TIMESTAMPTZ(3) NOT NULL,
    "startedIn" INTEGER NOT NULL,
    "endedAt" TIMESTAMPTZ(3),
    "endedIn" INTEGER,

    CONSTRAINT "Membership_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Shape" (
    "id" TEXT NOT NULL,
    "bytes" BYTEA NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Shape_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "VehicleModel" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "search" TEXT COLLATE "C" NOT NULL,
    "publishedId" TEXT,
    "demo" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "removedAt" TIMESTAMPTZ(3),
    "removedIn" INTEGER,

    CONSTRAINT "VehicleModel_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LayoutRevision" (
    "id" TEXT NOT NULL,
    "modelId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "shapeId" TEXT,
    "calibration" JSONB NOT NULL,
    "body" JSONB NOT NULL,
    "offsets" JSONB NOT NULL,
    "note" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "LayoutRevision_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "roles" "Role"[],
    "disabledAt" TIMESTAMPTZ(3),
    "removedAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" TIMESTAMPTZ(3),
    "refreshTokenExpiresAt" TIMESTAMPTZ(3),
    "scope" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Verification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "hint" TEXT NOT NULL,
    "roles" "Role"[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ApiToken_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "OneTimeLink" (
    "hash" TEXT NOT NULL,
    "userId" TEXT,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "OneTimeLink_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "SigningSecret" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "value" TEXT NOT NULL,

    CONSTRAINT "SigningSecret_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "AuditEntry_undoes_key" ON "AuditEntry"("undoes");

-- CreateIndex
CREATE INDEX "AuditEntry_at_idx" ON "AuditEntry"("at");

-- CreateIndex
CREATE INDEX "AuditEntry_action_number_idx" ON "AuditEntry"("action", "number");

-- CreateIndex
CREATE INDEX "AuditEntry_actorId_number_idx" ON "AuditEntry"("actorId", "number");

-- CreateIndex
CREATE INDEX "AuditEntry_subjectId_number_idx" ON "AuditEntry"("subjectId", "number");

-- CreateIndex
CREATE INDEX "AuditEntry_search_idx" ON "AuditEntry" USING GIN ("search" gin_trgm_ops);

-- CreateIndex
CREATE INDEX "VehicleChange_vehicleId_change_idx" ON "VehicleChange"("vehicleId", "change");

-- CreateIndex
CREATE INDEX "CharacterChange_characterId_change_idx" ON "CharacterChange"("characterId", "change");

-- CreateIndex
CREATE INDEX "Character_createdAt_id_idx" ON "Character"("createdAt", "id");

-- CreateIndex
CREATE INDEX "Character_search_idx" ON "Character" USING GIN ("search" gin_trgm_ops);

-- CreateIndex
CREATE INDEX "Vehicle_createdAt_id_idx" ON "Vehicle"("createdAt", "id");

-- CreateIndex
CREATE INDEX "Vehicle_modelId_search_id_idx" ON "Vehicle"("modelId", "search", "id");

-- CreateIndex
CREATE INDEX "Vehicle_search_idx" ON "Vehicle" USING GIN ("search" gin_trgm_ops);

-- CreateIndex
CREATE INDEX "Ownership_vehicleId_idx" ON "Ownership"("vehicleId");

-- CreateIndex
CREATE INDEX "Ownership_characterId_idx" ON "Ownership"("characterId");

-- CreateIndex
CREATE INDEX "Ownership_startedIn_idx" ON "Ownership"("startedIn");

-- CreateIndex
CREATE INDEX "Grant_vehicleId_idx" ON "Grant"("vehicleId");

-- CreateIndex
CREATE INDEX "Grant_characterId_idx" ON "Grant"("characterId");

-- CreateIndex
CREATE INDEX "Grant_groupId_idx" ON "Grant"("groupId");

-- CreateIndex
CREATE INDEX "Grant_startedIn_idx" ON "Grant"("startedIn");

-- CreateIndex
CREATE INDEX "Membership_characterId_idx" ON "Membership"("characterId");

-- CreateIndex
CREATE INDEX "Membership_startedIn_idx" ON "Membership"("startedIn");

-- CreateIndex
CREATE UNIQUE INDEX "VehicleModel_publishedId_key" ON "VehicleModel"("publishedId");

-- CreateIndex
CREATE UNIQUE INDEX "LayoutRevision_modelId_number_key" ON "LayoutRevision"("modelId", "number");

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Account_userId_providerId_key" ON "Account"("userId", "providerId");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_hash_key" ON "ApiToken"("hash");

-- CreateIndex
CREATE INDEX "ApiToken_userId_idx" ON "ApiToken"("userId");

-- AddForeignKey
ALTER TABLE "Vehicle" ADD CONSTRAINT "Vehicle_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "VehicleModel"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Ownership" ADD CONSTRAINT "Ownership_vehicleId_fkey" FOREIGN KEY ("vehicleId") REFERENCES "Vehicle"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Ownership" ADD CONSTRAINT "Ownership_characterId_fkey" FOREIGN KEY ("characterId") REFERENCES "Character"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Grant" ADD CONSTRAINT "Grant_vehicleId_fkey" FOREIGN KEY ("vehicleId") REFERENCES "Vehicle"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Grant" ADD CONSTRAINT "Grant_characterId_fkey" FOREIGN KEY ("characterId") REFERENCES "Character"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Grant" ADD CONSTRAINT "Grant_groupId_fkey" FOREIGN KEY ("groupId") REFERENCES "Group"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_groupId_fkey" FOREIGN KEY ("groupId") REFERENCES "Group"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_characterId_fkey" FOREIGN KEY ("characterId") REFERENCES "Character"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "VehicleModel" ADD CONSTRAINT "VehicleModel_publishedId_fkey" FOREIGN KEY ("publishedId") REFERENCES "LayoutRevision"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LayoutRevision" ADD CONSTRAINT "LayoutRevision_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "VehicleModel"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LayoutRevision" ADD CONSTRAINT "LayoutRevision_shapeId_fkey" FOREIGN KEY ("shapeId") REFERENCES "Shape"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Account" ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiToken" ADD CONSTRAINT "ApiToken_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "OneTimeLink" ADD CONSTRAINT "OneTimeLink_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- The rest is what Prisma's schema language cannot express.

INSERT INTO "ChangeCounter" DEFAULT VALUES;
ALTER TABLE "ChangeCounter" ADD CONSTRAINT "ChangeCounter_one_row" CHECK (id = 1);
ALTER TABLE "SigningSecret" ADD CONSTRAINT "SigningSecret_one_row" CHECK (id = 1);

CREATE OR REPLACE FUNCTION motorpool_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is history: it cannot be edited or removed', TG_TABLE_NAME;
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON "AuditEntry" FOR EACH ROW EXECUTE FUNCTION motorpool_refuse();
CREATE TRIGGER never_emptied BEFORE TRUNCATE ON "AuditEntry" EXECUTE FUNCTION motorpool_refuse();

ALTER TABLE "Ownership" ADD CONSTRAINT "Ownership_interval" CHECK (("endedAt" IS NULL) = ("endedIn" IS NULL) AND "endedAt" >= "startedAt");
CREATE TRIGGER closed_for_good BEFORE UPDATE ON "Ownership" FOR EACH ROW WHEN (OLD."endedAt" IS NOT NULL) EXECUTE FUNCTION motorpool_refuse();
CREATE TRIGGER never_deleted BEFORE DELETE ON "Ownership" FOR EACH ROW EXECUTE FUNCTION motorpool_refuse();
CREATE INDEX "Ownership_ended" ON "Ownership" ("endedIn") WHERE "endedIn" IS NOT NULL;

ALTER TABLE "Grant" ADD CONSTRAINT "Grant_interval" CHECK (("endedAt" IS NULL) = ("endedIn" IS NULL) AND "endedAt" >= "startedAt");
CREATE TRIGGER closed_for_good BEFORE UPDATE ON "Grant" FOR EACH ROW WHEN (OLD."endedAt" IS NOT NULL) EXECUTE FUNCTION motorpool_refuse();
CREATE TRIGGER never_deleted BEFORE DELETE ON "Grant" FOR EACH ROW EXECUTE FUNCTION motorpool_refuse();
CREATE INDEX "Grant_ended" ON "Grant" ("endedIn") WHERE "endedIn" IS NOT NULL;

ALTER TABLE "Membership" ADD CONSTRAINT "Membership_interval" CHECK (("endedAt" IS NULL) = ("endedIn" IS NULL) AND "endedAt" >= "startedAt");
CREATE TRIGGER closed_for_good BEFORE UPDATE ON "Membership" FOR EACH ROW WHEN (OLD."endedAt" IS NOT NULL) EXECUTE FUNCTION motorpool_refuse();
CREATE TRIGGER never_deleted BEFORE DELETE ON "Membership" FOR EACH ROW EXECUTE FUNCTION motorpool_refuse();
CREATE INDEX "Membership_ended" ON "Membership" ("endedIn") WHERE "endedIn" IS NOT NULL;

CREATE UNIQUE INDEX "Ownership_one_owner" ON "Ownership" ("vehicleId") WHERE "endedAt" IS NULL;
CREATE UNIQUE INDEX "Membership_once" ON "Membership" ("groupId", "characterId") WHERE "endedAt" IS NULL;

ALTER TABLE "Grant"
  ADD CONSTRAINT "Grant_one_grantee" CHECK (("characterId" IS NULL) <> ("groupId" IS NULL)),
  ADD CONSTRAINT "Grant_expires_later" CHECK ("expiresAt" > "startedAt"),
  ADD CONSTRAINT "Grant_ending" CHECK (("endedAt" IS NULL) = (ending IS NULL));
CREATE UNIQUE INDEX "Grant_once_for_character" ON "Grant" ("vehicleId", "characterId", level) WHERE "endedAt" IS NULL AND "characterId" IS NOT NULL;
CREATE UNIQUE INDEX "Grant_once_for_group" ON "Grant" ("vehicleId", "groupId", level) WHERE "endedAt" IS NULL AND "groupId" IS NOT NULL;
CREATE INDEX "Grant_by_end" ON "Grant" ((coalesce("expiresAt", 'infinity')), id);
CREATE INDEX "Grant_ended_in_order" ON "Grant" (id) WHERE "endedAt" IS NOT NULL;

ALTER TABLE "Character"
  ADD CONSTRAINT "Character_named" CHECK (id <> '' AND name <> ''),
  ADD CONSTRAINT "Character_steam_id" CHECK ("steamId" ~ '^[0-9]{17}$');
ALTER TABLE "Vehicle"
  ADD CONSTRAINT "Vehicle_named" CHECK (id <> '' AND plate <> ''),
  ADD CONSTRAINT "Vehicle_overrides" CHECK (
    cardinality("driverSeatOffset") IN (0, 3) AND cardinality("passengerSeatOffset") IN (0, 3) AND cardinality("exitOffset") IN (0, 3)
  );
CREATE UNIQUE INDEX "Vehicle_plate_once" ON "Vehicle" (upper(plate)) WHERE "removedAt" IS NULL;
CREATE INDEX "Vehicle_unsorted" ON "Vehicle" (search, id) WHERE plate IS NULL OR "modelId" IS NULL;
CREATE UNIQUE INDEX "Group_name_once" ON "Group" (search) WHERE "removedAt" IS NULL;

CREATE INDEX "Character_listed" ON "Character" (search, id) WHERE "removedAt" IS NULL;
CREATE INDEX "Character_removed" ON "Character" ("removedIn") WHERE "removedAt" IS NOT NULL;

CREATE INDEX "Vehicle_listed" ON "Vehicle" (search, id) WHERE "removedAt" IS NULL;
CREATE INDEX "Vehicle_removed" ON "Vehicle" ("removedIn") WHERE "removedAt" IS NOT NULL;
