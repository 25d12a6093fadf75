import { expectAccessible } from "./support/accessibility";
import { addCharacter, addVehicle } from "./support/fleet";
import { act, button, confirm, dialog, pick, rows, visit } from "./support/pages";
import { expect, test } from "./support/test";

test("a vehicle goes to a group, is impounded, and is released from Explain", async ({ page, api }) => {
  const officer = await addCharacter(api, "Ines Warden");
  const { id } = await addVehicle(api, "WARD-1");
  const group = await api.groups.create({ name: "Harbour Wardens" });
  await api.groups.addMembers({ id: group.id, characterIds: [officer.id] });

  await visit(page, `/vehicles/${id}`);
  await act(page, "WARD-1", "Assign an owner");
  await dialog(page).getByRole("radio", { name: "Group" }).click();
  await pick(page, "New owner", group.name);
  await expect(rows(page, "What changes")).toHaveText([/Starts.*Harbour Wardens.*Owner/]);
  await confirm(page, "Assign");
  await expect(rows(page, "Who can use it")).toHaveText([/Ines Warden.*Member of its owner, Harbour Wardens/]);

  await act(page, "WARD-1", "Impound");
  await expect(rows(page, "Who loses access")).toHaveText([/Ines Warden.*Drive/]);
  await button(dialog(page), "Impound").click();
  await expect(dialog(page)).toContainText("Say why it is impounded.");
  await dialog(page).getByLabel("Reason").fill("Held as evidence");
  await confirm(page, "Impound");
  await expect(page.getByText("Impounded: Held as evidence")).toBeVisible();
  await expect(rows(page, "Suspended access")).toHaveText([/Ines Warden/]);
  await expectAccessible(page);

  await visit(page, `/groups/${group.id}?tab=vehicles`);
  await expect(rows(page, "Vehicles that it owns")).toHaveText([/WARD-1.*Impounded/]);
  await visit(page, `/characters/${officer.id}`);
  await expect(page.getByText("An impound suspends their access to")).toContainText("WARD-1");

  await visit(page, `/explain?character=${officer.id}&vehicle=${id}`);
  const verdict = page.getByRole("group", { name: "Verdict" });
  await expect(verdict).toContainText("Held as evidence");
  await button(verdict, "Release from impound").click();
  await confirm(page, "Release from impound");
  await expect(verdict).toContainText("Ines Warden can drive WARD-1. They are in Harbour Wardens");
});
