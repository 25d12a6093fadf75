import type { ReactElement } from "react";
import { Field } from "@/components/ui/field";
import { InspectorSection } from "@/components/ui/inspector";
import { NumberInput } from "@/components/ui/number-input";
import { Segmented } from "@/components/ui/segmented";
import { Switch } from "@/components/ui/switch";
import { nameOfRules, rulesOf, SWITCH_NAMES, SWITCHES, type Switches } from "@/lib/possession/switches";
import type { Settings } from "@/lib/sandbox/scenario/schema";
import { usePlayer, useSandbox } from "../player/use-player";
import { VectorField } from "./vector-field";

const RULE_SET_OPTIONS = [
  { value: "hardened", label: "Hardened" },
  { value: "as-shipped", label: "As shipped" },
] as const;

export function ruleSetOf(switches: Switches): (typeof RULE_SET_OPTIONS)[number] | undefined {
  return RULE_SET_OPTIONS.find(({ value }) => value === nameOfRules(switches));
}

export function RulesPanel(): ReactElement {
  const player = usePlayer();
  const { switches, settings } = useSandbox(({ info }) => info);
  const change = (changes: Partial<Settings>): void => void player.revise({ settings: { ...settings, ...changes } });
  const number = (
    label: string,
    key: Exclude<keyof Settings, "spawn" | "bottomless">,
    unit: string,
    step: number,
  ): ReactElement => (
    <Field label={label}>
      <NumberInput
        value={settings[key]}
        onChange={(value) => change({ [key]: value })}
        min={0}
        unit={unit}
        step={step}
      />
    </Field>
  );
  return (
    <>
      <InspectorSection title="Switches">
        <Segmented
          label="Rules"
          options={RULE_SET_OPTIONS}
          value={ruleSetOf(switches)?.value ?? null}
          onChange={(rules) => player.revise({ rules })}
        />
        <p className="text-xs text-muted">A change here plays the same steps again from the start.</p>
        {SWITCH_NAMES.map((name) => (
          <Switch
            key={name}
            label={<code className="text-xs">{name}</code>}
            hint={SWITCHES[name]}
            checked={switches[name]}
            onChange={(isOn) => player.revise({ rules: rulesOf({ ...switches, [name]: isOn }) })}
          />
        ))}
      </InspectorSection>
      <InspectorSection title="Settings">
        <div className="grid grid-cols-3 gap-1.5">
          {number("Entry takes", "enterDuration", "s", 0.1)}
          {number("Exit takes", "exitDuration", "s", 0.1)}
          {number("Range", "range", "in", 10)}
        </div>
        <VectorField label="Spawn point" value={settings.spawn} onChange={(spawn) => change({ spawn })} />
        <Switch
          label="Bottomless"
          hint="A pawn that is put under the ground falls for ever, as in the engine."
          checked={settings.bottomless}
          onChange={(bottomless) => change({ bottomless })}
        />
      </InspectorSection>
    </>
  );
}
