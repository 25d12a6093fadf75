/** Each is one gap between the game as it ships and the hardened rules. */
export const SWITCHES = {
  keepsSeatOnDisconnect: "A seat stays taken after its pawn is lost.",
  keepsVelocityOnEntry: "A pawn that was moving slides off its seat as it sits down.",
  skipsExitCheck: "An exit happens at once, whatever is at the exit point.",
  walksDuringEntry: "A pawn can still walk while it is getting in.",
  destroysOccupantsWithVehicle: "Destroying a vehicle destroys the pawns in it.",
  teleportsInSeat: "A teleport moves a seated pawn but leaves it in its seat.",
  pawnTakesInputInSeat: "A seated pawn walks off its seat while the vehicle drives.",
} as const;

export type Switch = keyof typeof SWITCHES;
export type Switches = Readonly<Record<Switch, boolean>>;

export const SWITCH_NAMES = Object.keys(SWITCHES) as Switch[];
export const RULE_SETS = ["hardened", "as-shipped"] as const;

/** A named set, or the switches that are on. */
export type Rules = (typeof RULE_SETS)[number] | Partial<Switches>;

export function switchesOf(rules: Rules = "hardened"): Switches {
  const isOn = (name: Switch): boolean => {
    if (typeof rules === "object") return rules[name] ?? false;
    return rules === "as-shipped" && name !== "pawnTakesInputInSeat";
  };
  return Object.fromEntries(SWITCH_NAMES.map((name) => [name, isOn(name)])) as Switches;
}

export function switchesOn(rules?: Rules): Switch[] {
  const switches = switchesOf(rules);
  return SWITCH_NAMES.filter((name) => switches[name]);
}

/** The name of the set that has just these switches on, or else their own names. */
export function nameOfRules(rules?: Rules): string {
  const on = switchesOn(rules).join(", ");
  return RULE_SETS.find((name) => switchesOn(name).join(", ") === on) ?? on;
}

/** The reverse of `nameOfRules`. */
export function rulesNamed(text: string): Rules {
  const set = RULE_SETS.find((name) => name === text.trim());
  if (set) return set;
  const names = text.split(",").map((name) => name.trim());
  if (names.every((name) => Object.hasOwn(SWITCHES, name)))
    return Object.fromEntries(names.map((name) => [name, true]));
  throw new Error(`The rules are ${RULE_SETS.join(" or ")}, or any of these with commas: ${SWITCH_NAMES.join(", ")}.`);
}

/** The switches as a named set, if they make one, and otherwise those that are on. */
export function rulesOf(switches: Switches): Rules {
  return rulesNamed(nameOfRules(switches));
}
