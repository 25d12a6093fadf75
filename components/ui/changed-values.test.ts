import { createFormControl } from "react-hook-form";
import { expect, test } from "vitest";
import { changedValues, rebase } from "./changed-values";

const opened = { name: "Ada", roles: ["admin", "support"], model: { id: "1", name: "Taxi" }, end: "2031" };

function openForm() {
  const form = createFormControl({ defaultValues: opened });
  form.subscribe({ formState: { dirtyFields: true }, callback() {} });
  for (const name of Object.keys(opened)) form.register(name);
  return { form, set: (name, value) => form.setValue(name, value, { shouldDirty: true }) };
}

test.each([
  ["name", "Bo"],
  ["roles", ["admin"]],
  ["roles", ["admin", "designer", "support"]],
  ["model", { id: "2", name: "Van" }],
  ["end", null],
])("a change of %s to %j counts, alone, until it is taken back", (name, value) => {
  const { form, set } = openForm();
  set(name, value);
  expect(changedValues(form)).toEqual({ [name]: value });
  set(name, structuredClone(opened[name]));
  expect(changedValues(form)).toEqual({});
});

test("a rebase shows what others changed, keeps one's own changes, and does not bring back a revoked role", () => {
  const { form, set } = openForm();
  set("roles", ["admin", "designer", "support"]);
  set("end", null);
  const newer = { name: "Adele", roles: ["support"], model: { id: "2", name: "Van" }, end: "2032" };
  rebase(form, opened, newer);
  expect(changedValues(form)).toEqual({ roles: ["support", "designer"], end: null });
  expect(form.getValues()).toMatchObject({ name: "Adele", model: newer.model });
});
