"use client";

import type { ReactElement } from "react";
import { useController } from "react-hook-form";
import { Badge } from "@/components/ui/badge";
import { Checkbox } from "@/components/ui/checkbox";
import { FieldError } from "@/components/ui/field";
import { ROLES, type Role } from "@/lib/access/roles";

const ROLE_TEXT: Record<Role, { label: string; hint: string }> = {
  admin: { label: "Admin", hint: "Everything, including access, sheets and staff." },
  designer: { label: "Designer", hint: "Uploads models and publishes their seat layouts." },
  support: { label: "Support", hint: "Reads everything, and rescues stuck players." },
};

/** For a form that has `roles`. */
export function RolesField({ choices = ROLES }: { choices?: readonly Role[] }): ReactElement {
  const {
    field: { value, onChange },
    fieldState: { error },
  } = useController<{ roles: Role[] }, "roles">({ name: "roles" });
  return (
    <fieldset data-field="roles" className="flex flex-col gap-2">
      <legend className="mb-1.5 text-xs font-medium">Roles</legend>
      {choices.map((role) => (
        <Checkbox
          key={role}
          {...ROLE_TEXT[role]}
          checked={value.includes(role)}
          onChange={(checked) =>
            onChange(choices.filter((other) => (other === role ? checked : value.includes(other))))
          }
        />
      ))}
      {error && <FieldError>{error.message}</FieldError>}
    </fieldset>
  );
}

export function RoleBadges({ roles }: { roles: readonly Role[] }): ReactElement {
  return (
    <span className="flex flex-wrap gap-1">
      {roles.map((role) => (
        <Badge key={role} tone={role === "admin" ? "accent" : "neutral"}>
          {ROLE_TEXT[role].label}
        </Badge>
      ))}
    </span>
  );
}
