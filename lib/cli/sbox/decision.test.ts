import fc from "fast-check";
import { expect, test } from "vitest";
import { decide } from "@/lib/access/decide";
import { LEVELS } from "@/lib/access/levels";
import { loneGame } from "@/lib/server/testing/sbox/community";
import { dotnetIsMissing } from "@/lib/server/testing/sbox/dotnet";

const CHARACTERS = ["ada", "bo", "cy"];
const GROUPS = ["police", "medics"];
// Few moments, a millisecond apart, so that many questions fall exactly on a grant's end.
const MOMENTS = [1001, 1002, 1003];
const REASONS = { owner: "Owner", "owning-group": "OwningGroup", grant: "Grant", group: "GroupGrant" };
const iso = (time) => (time === null ? null : new Date(time).toISOString());

const character = fc.constantFrom(...CHARACTERS);
const group = fc.constantFrom(...GROUPS);
const holder = fc.oneof(
  character.map((characterId) => ({ characterId, groupId: null })),
  group.map((groupId) => ({ characterId: null, groupId })),
);
const fleets = fc.record({
  owner: fc.option(holder, { freq: 2 }),
  impounded: fc.nat(7).map((roll) => roll === 0),
  grants: fc.array(fc.record({ holder, level: fc.constantFrom(...LEVELS), until: fc.constantFrom(null, ...MOMENTS) })),
  members: fc.array(fc.record({ groupId: group, characterId: character, isMember: fc.boolean() })),
});

/** A snapshot, and then a page for each change of membership. */
function pagesOf({ owner, impounded, grants, members }) {
  const page = (fields) => ({
    ...{ epoch: "e", season: 1, now: iso(0), reset: false, restored: false, more: false, cursor: "" },
    ...{ vehicles: [], removed: [], groups: [], removedGroups: [], members: [], ...fields },
  });
  const vehicle = {
    id: "taxi",
    ownerId: owner?.characterId ?? null,
    ownerGroupId: owner?.groupId ?? null,
    impound: impounded ? { reason: "Parked" } : null,
    grants: grants.map(({ holder, level, until }) => ({ ...holder, level, until: iso(until) })),
  };
  return [page({ reset: true, vehicles: [vehicle] }), ...members.map((member) => page({ members: [member] }))];
}

function expected({ owner, impounded, grants, members }, { characterId, level, at }) {
  const always = { from: 0, to: null };
  const named = (id) => id && { id, name: id };
  const groupIds = GROUPS.filter(
    (id) => members.findLast((member) => member.groupId === id && member.characterId === characterId)?.isMember,
  );
  const facts = {
    ownerships:
      owner?.groupId || owner?.characterId === characterId ? [{ ...always, group: named(owner.groupId) }] : [],
    impounds: impounded ? [{ ...always, since: 0, impoundedBy: "Cy", reason: "Parked" }] : [],
    memberships: groupIds.map((groupId) => ({ ...always, groupId })),
    grants: grants
      .filter(({ holder }) => holder.groupId || holder.characterId === characterId)
      .map(({ holder, level, until }, id) => ({
        ...{ ...always, id, level, expiresAt: until, ending: null },
        group: named(holder.groupId),
      })),
  };
  const { allowed, heldLevel, decidedBy, nearMisses } = decide(facts, level, at);
  if (nearMisses[0]?.type === "impounded") return { allowed, heldLevel, reason: "Impounded" };
  if (!decidedBy) return { allowed, heldLevel };
  return { allowed, heldLevel, reason: REASONS[decidedBy.type], until: decidedBy.grant?.expiresAt ?? null };
}

test.skipIf(dotnetIsMissing)("the s&box library decides as Motorpool does", async () => {
  const game = await loneGame();
  const questions = CHARACTERS.flatMap((characterId) =>
    LEVELS.flatMap((level) => [1000, ...MOMENTS].map((at) => ({ characterId, vehicleId: "taxi", level, at }))),
  );
  const asked = questions.map((question) => ({ ...question, at: iso(question.at) }));
  const reasons = new Set();

  const agrees = fc.asyncProperty(fleets, async (fleet) => {
    const decisions = await game.call("Decide", pagesOf(fleet), asked);
    for (const { reason } of decisions) reasons.add(reason);
    expect(
      decisions.map((decision) => ({
        ...decision,
        until: decision.grant?.until ? Date.parse(decision.grant.until) : null,
      })),
    ).toMatchObject(questions.map((question) => expected(fleet, question)));
  });
  await fc.assert(agrees, { seed: 14, numRuns: 300 });
  expect([...reasons].sort().join(" ")).toBe("Expired Grant GroupGrant Impounded NoGrant Owner OwningGroup TooLow");
});
