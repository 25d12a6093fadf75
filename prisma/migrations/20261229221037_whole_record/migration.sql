DROP INDEX "Grant_characterId_id_endedAt_expiresAt_idx";
DROP INDEX "Grant_ended_in_order";

-- A generated column is filled in one pass over the table, where an update would copy every row.
ALTER TABLE "Grant" ADD COLUMN "givenAt" TIMESTAMPTZ(3) NOT NULL GENERATED ALWAYS AS ("startedAt") STORED;
ALTER TABLE "Grant" ALTER COLUMN "givenAt" DROP EXPRESSION;
ALTER TABLE "Ownership" ADD COLUMN "since" TIMESTAMPTZ(3) NOT NULL GENERATED ALWAYS AS ("startedAt") STORED;
ALTER TABLE "Ownership" ALTER COLUMN "since" DROP EXPRESSION;

-- CreateTable
CREATE TABLE "GroupChange" (
    "change" INTEGER NOT NULL,
    "groupId" TEXT NOT NULL,

    CONSTRAINT "GroupChange_pkey" PRIMARY KEY ("change","groupId")
);

-- CreateTable
CREATE TABLE "GrantReason" (
    "reason" TEXT NOT NULL,
    "search" TEXT NOT NULL,

    CONSTRAINT "GrantReason_pkey" PRIMARY KEY ("reason")
);

-- A row that an undo or an extension opened continues an earlier one, and takes its origin from the first in that line.
ALTER TABLE "Grant" DISABLE TRIGGER closed_for_good;
ALTER TABLE "Ownership" DISABLE TRIGGER closed_for_good;
-- Rows just loaded from a backup have no statistics.
ANALYZE "Grant", "Ownership", "AuditEntry";

-- "+ 0" keeps the planner from reading all of a bulk change's rows for each of them.
CREATE TEMPORARY TABLE continued AS
SELECT later.id, earlier.id AS earlier, e.action, later.reason, later.reason = earlier.reason AS "sameReason"
FROM "AuditEntry" e
JOIN "Grant" later ON later."startedIn" = e.number
JOIN "Grant" earlier ON earlier."endedIn" + 0 = coalesce(e.undoes, e.number) AND earlier."startedIn" < earlier."endedIn"
  AND earlier."vehicleId" = later."vehicleId" AND earlier.level = later.level
  AND coalesce(earlier."characterId", '') = coalesce(later."characterId", '')
  AND coalesce(earlier."groupId", '') = coalesce(later."groupId", '')
WHERE e.undoes IS NOT NULL OR e.action = 'grant.bulk-extend'
  OR coalesce(earlier."expiresAt", 'infinity') > earlier."endedAt"
  -- An edit to another level may also replace an expired grant of that level, which it does not continue.
  OR (e.action = 'grant.update' AND NOT EXISTS (SELECT FROM "Grant" WHERE "endedIn" = e.number AND level <> later.level));
CREATE INDEX ON pg_temp.continued (earlier);
ANALYZE pg_temp.continued;

WITH RECURSIVE line AS (
  SELECT id, "givenBy", "givenAt", reason, false AS continues FROM "Grant" g
  WHERE id IN (SELECT earlier FROM pg_temp.continued) AND NOT EXISTS (SELECT FROM pg_temp.continued WHERE id = g.id)
  UNION ALL
  SELECT c.id, line."givenBy", line."givenAt",
    CASE
      WHEN c."sameReason" THEN line.reason
      WHEN c.action <> 'grant.bulk-give' OR line.reason = '' THEN c.reason
      WHEN strpos(line.reason, c.reason) > 0 THEN line.reason
      WHEN length(line.reason || '; ' || c.reason) > 500 THEN c.reason
      ELSE line.reason || '; ' || c.reason
    END,
    true
  FROM line JOIN pg_temp.continued c ON c.earlier = line.id
)
UPDATE "Grant" g SET "givenBy" = line."givenBy", "givenAt" = line."givenAt", reason = line.reason
FROM line WHERE line.id = g.id AND line.continues;
DROP TABLE pg_temp.continued;

WITH RECURSIVE continued AS (
  SELECT later.id, earlier.id AS earlier, earlier.since FROM "AuditEntry" e
  JOIN "Ownership" later ON later."startedIn" = e.number
  JOIN "Ownership" earlier ON earlier."endedIn" + 0 = e.undoes AND earlier."vehicleId" = later."vehicleId"
), line AS (
  SELECT id, since FROM continued c WHERE NOT EXISTS (SELECT FROM continued WHERE id = c.earlier)
  UNION ALL SELECT c.id, line.since FROM line JOIN continued c ON c.earlier = line.id
)
UPDATE "Ownership" o SET since = line.since FROM line WHERE line.id = o.id;

ALTER TABLE "Grant" ENABLE TRIGGER closed_for_good;
ALTER TABLE "Ownership" ENABLE TRIGGER closed_for_good;

INSERT INTO "GroupChange" (change, "groupId")
SELECT * FROM (
  SELECT unnest(ARRAY["startedIn", "endedIn"]) AS change, "groupId" FROM "Grant" WHERE "groupId" IS NOT NULL
  UNION SELECT unnest(ARRAY["startedIn", "endedIn"]), "groupId" FROM "Membership"
  UNION SELECT "removedIn", id FROM "Group"
  UNION SELECT number, "subjectId" FROM "AuditEntry" WHERE "subjectId" IN (SELECT id FROM "Group")
) touched WHERE change IS NOT NULL;

-- Folded as lib/formats/fold.ts does. Marks and capitals are spelt out, since the database's locale may know only ASCII.
INSERT INTO "GrantReason" (reason, search)
SELECT reason, CASE WHEN octet_length(reason) = length(reason) THEN lower(reason COLLATE "C") ELSE
  replace(replace(replace(replace(translate(translate(
    lower(regexp_replace(normalize(reason, NFKD),
        '[\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u05bf\u05c1-\u05c2\u05c4-\u05c5\u05c7\u0610-\u061a'
        '\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e4\u06e7-\u06e8\u06ea-\u06ed\u0711\u0730-\u074a\u07a6-\u07b0'
        '\u07eb-\u07f3\u07fd\u0816-\u0819\u081b-\u0823\u0825-\u0827\u0829-\u082d\u0859-\u085b\u0897-\u089f\u08ca-\u08e1'
        '\u08e3-\u0903\u093a-\u093c\u093e-\u094f\u0951-\u0957\u0962-\u0963\u0981-\u0983\u09bc\u09be-\u09c4\u09c7-\u09c8'
        '\u09cb-\u09cd\u09d7\u09e2-\u09e3\u09fe\u0a01-\u0a03\u0a3c\u0a3e-\u0a42\u0a47-\u0a48\u0a4b-\u0a4d'
        '\u0a51\u0a70-\u0a71\u0a75\u0a81-\u0a83\u0abc\u0abe-\u0ac5\u0ac7-\u0ac9\u0acb-\u0acd\u0ae2-\u0ae3'
        '\u0afa-\u0aff\u0b01-\u0b03\u0b3c\u0b3e-\u0b44\u0b47-\u0b48\u0b4b-\u0b4d\u0b55-\u0b57\u0b62-\u0b63\u0b82'
        '\u0bbe-\u0bc2\u0bc6-\u0bc8\u0bca-\u0bcd\u0bd7\u0c00-\u0c04\u0c3c\u0c3e-\u0c44\u0c46-\u0c48\u0c4a-\u0c4d'
        '\u0c55-\u0c56\u0c62-\u0c63\u0c81-\u0c83\u0cbc\u0cbe-\u0cc4\u0cc6-\u0cc8\u0cca-\u0ccd\u0cd5-\u0cd6\u0ce2-\u0ce3'
        '\u0cf3\u0d00-\u0d03\u0d3b-\u0d3c\u0d3e-\u0d44\u0d46-\u0d48\u0d4a-\u0d4d\u0d57\u0d62-\u0d63\u0d81-\u0d83'
        '\u0dca\u0dcf-\u0dd4\u0dd6\u0dd8-\u0ddf\u0df2-\u0df3\u0e31\u0e34-\u0e3a\u0e47-\u0e4e\u0eb1'
        '\u0eb4-\u0ebc\u0ec8-\u0ece\u0f18-\u0f19\u0f35\u0f37\u0f39\u0f3e-\u0f3f\u0f71-\u0f84\u0f86-\u0f87'
        '\u0f8d-\u0f97\u0f99-\u0fbc\u0fc6\u102b-\u103e\u1056-\u1059\u105e-\u1060\u1062-\u1064\u1067-\u106d\u1071-\u1074'
        '\u1082-\u108d\u108f\u109a-\u109d\u135d-\u135f\u1712-\u1715\u1732-\u1734\u1752-\u1753\u1772-\u1773\u17b4-\u17d3'
        '\u17dd\u180b-\u180d\u180f\u1885-\u1886\u18a9\u1920-\u192b\u1930-\u193b\u1a17-\u1a1b\u1a55-\u1a5e'
        '\u1a60-\u1a7c\u1a7f\u1ab0-\u1add\u1ae0-\u1aeb\u1b00-\u1b04\u1b34-\u1b44\u1b6b-\u1b73\u1b80-\u1b82\u1ba1-\u1bad'
        '\u1be6-\u1bf3\u1c24-\u1c37\u1cd0-\u1cd2\u1cd4-\u1ce8\u1ced\u1cf4\u1cf7-\u1cf9\u1dc0-\u1dff\u20d0-\u20f0'
        '\u2cef-\u2cf1\u2d7f\u2de0-\u2dff\u302a-\u302f\u3099-\u309a\ua66f-\ua672\ua674-\ua67d\ua69e-\ua69f\ua6f0-\ua6f1'
        '\ua802\ua806\ua80b\ua823-\ua827\ua82c\ua880-\ua881\ua8b4-\ua8c5\ua8e0-\ua8f1\ua8ff'
        '\ua926-\ua92d\ua947-\ua953\ua980-\ua983\ua9b3-\ua9c0\ua9e5\uaa29-\uaa36\uaa43\uaa4c-\uaa4d\uaa7b-\uaa7d'
        '\uaab0\uaab2-\uaab4\uaab7-\uaab8\uaabe-\uaabf\uaac1\uaaeb-\uaaef\uaaf5-\uaaf6\uabe3-\uabea\uabec-\uabed'
        '\ufb1e\ufe00-\ufe0f\ufe20-\ufe2f]', '', 'g')),
        'ÆÐØÞĐĦŁŊŒŦƁƂƄƆƇƉƊƋƎƏƐƑƓƔƖƗƘƜƝƟƢƤƦƧƩƬƮƱƲƳƵƷƸƼǤǶǷȜȠȢȤȺȻȽȾɁɃɄɅɆɈɊɌɎͰͲͶͿΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧ'
        'ΨΩϏϘϚϜϞϠϢϤϦϨϪϬϮϷϺϽϾϿЂЄЅІЈЉЊЋЏАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯѠѢѤѦѨѪѬѮѰѲѴѸѺѼѾҀҊҌҎҐҒҔҖҘҚҜҞҠҢҤ'
        'ҦҨҪҬҮҰҲҴҶҸҺҼҾӀӃӅӇӉӋӍӔӘӠӨӶӺӼӾԀԂԄԆԈԊԌԎԐԒԔԖԘԚԜԞԠԢԤԦԨԪԬԮԱԲԳԴԵԶԷԸԹԺԻԼԽԾԿՀՁՂՃՄՅՆՇՈՉՊՋՌՍՎՏՐՑՒՓՔՕՖ',
        'æðøþđħłŋœŧɓƃƅɔƈɖɗƌǝəɛƒɠɣɩɨƙɯɲɵƣƥʀƨʃƭʈʊʋƴƶʒƹƽǥƕƿȝƞȣȥⱥȼƚⱦɂƀʉʌɇɉɋɍɏͱͳͷϳαβγδεζηθικλμνξοπρστυφχ'
        'ψωϗϙϛϝϟϡϣϥϧϩϫϭϯϸϻͻͼͽђєѕіјљњћџабвгдежзиклмнопрстуфхцчшщъыьэюяѡѣѥѧѩѫѭѯѱѳѵѹѻѽѿҁҋҍҏґғҕҗҙқҝҟҡңҥ'
        'ҧҩҫҭүұҳҵҷҹһҽҿӏӄӆӈӊӌӎӕәӡөӷӻӽӿԁԃԅԇԉԋԍԏԑԓԕԗԙԛԝԟԡԣԥԧԩԫԭԯաբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքօֆ'),
    'øłđðıς’', 'olddiσ'''), 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe'), 'þ', 'th') END
FROM (SELECT DISTINCT reason FROM "Grant") reasons;

-- CreateIndex
CREATE INDEX "GroupChange_groupId_change_idx" ON "GroupChange"("groupId", "change");

-- CreateIndex
CREATE INDEX "GrantReason_search_idx" ON "GrantReason" USING GIN ("search" gin_trgm_ops);

-- CreateIndex
CREATE INDEX "Grant_characterId_givenAt_id_endedAt_expiresAt_idx" ON "Grant"("characterId", "givenAt", "id", "endedAt", "expiresAt");

-- CreateIndex
CREATE INDEX "Grant_givenAt_id_idx" ON "Grant"("givenAt", "id");

-- CreateIndex
CREATE INDEX "Grant_reason_idx" ON "Grant"("reason");

CREATE INDEX "Grant_ended_in_order" ON "Grant" ("givenAt", id) WHERE "endedAt" IS NOT NULL;
ANALYZE "Grant", "GrantReason", "GroupChange";
